"""A user's function as a rule."""

from __future__ import annotations

import functools
import inspect
import types
import weakref
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native, _states
from ._callbacks import lendable
from ._captures import Captures, watching_generators
from ._cells import Form
from ._errors import InputError, InputTypeError
from ._recipes import Recipe
from ._rule import Rule, Target
from ._states import Array, State

if TYPE_CHECKING:
    from ._array_step import ArrayStep


class Traits(NamedTuple):
    states: int | None = None
    counts_only: bool = False
    seen_as: Sequence[int] = ()


class _Description(NamedTuple):
    """What src/rules/python_function.cpp reads."""

    function: Callable[..., Any]
    """It takes (state, around) or, if it has a use for either of the others, (state, around, now, cell)."""
    takes_moment: bool
    form: Form | None
    """That of the cells, if it takes one."""
    is_bool: bool
    has_weights: bool
    lowest: int
    highest: int
    check: Callable[[Any], State]
    spare_calls: int


class FunctionRule(Rule):
    """`function(state, around)`, with `now` and `cell` if it has parameters of those names."""

    _has_function = True

    def __init__(self, function: Callable[..., Any], traits: Traits | None = None) -> None:
        self._recipe = Recipe(FunctionRule, (function, traits))
        self._function = function
        self._traits = traits or Traits()
        self._places, self._keywords = _arguments_of(function)
        self._takes_moment = "now" in self._places + self._keywords
        self._takes_cell = "cell" in self._places + self._keywords

    def __repr__(self) -> str:
        return getattr(self._function, "__name__", None) or repr(self._function)

    def _call(self, state: Any, around: Any, now: Any = None, cell: Any = None) -> Any:
        given = {"state": state, "around": around, "now": now, "cell": cell}
        return self._function(*[given[name] for name in self._places], **{name: given[name] for name in self._keywords})

    def _build(self, target: Target) -> _native.Rule:
        states, counts_only, seen_as = self._traits
        call = self._function if self._places + self._keywords == ["state", "around"] else self._call
        function = lendable(watching_generators(self._function, call))
        target.owned.append(function)
        target.captures.append(Captures(self._function))
        dtype = _states.BYTE if states is not None and states > 2 else target.dtype
        lowest, highest = _states.limits(dtype)
        description = _Description(
            function=function,
            takes_moment=self._takes_moment,
            form=target.space._form if self._takes_cell else None,
            is_bool=dtype == _states.BOOL,
            has_weights=target.space.has_weights,
            lowest=lowest,
            highest=highest,
            check=functools.partial(_states.checked, dtype, "the rule gave"),
            spare_calls=_calls_to_try_purity(self._function),
        )
        return _native.function_rule(description, _states.number_of(dtype), states, counts_only, seen_as)

    def _next_array(self, step: ArrayStep) -> Array:
        if self._traits.states is not None:
            raise InputError("a rule that declares its states is for bools or integers, but the world has real numbers")
        cells = step.cells() if self._takes_cell else None
        try:
            return step.checked(self._call(step.states(), step.around(), step.moment(), cells))
        except (TypeError, ValueError) as problem:
            if any(sign in str(problem) for sign in _SIGNS_OF_SCALARS):
                raise InputTypeError(
                    f"on a world of floats, the rule {self!r} is called once a step, with arrays; so use np.where in "
                    "place of `if`, `&` and `|` in place of `and` and `or`, and NumPy's functions in place of math's"
                ) from problem
            raise


_SIGNS_OF_SCALARS = ("truth value of an array", "converted to Python scalars")
"""What NumPy says when an array is taken for one number."""


def _arguments_of(function: Callable[..., Any]) -> tuple[list[str], list[str]]:
    """Which of the four to give it by place, in order; and which by name."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ["state", "around"], []  # Some built-in functions do not say.

    places: list[str] = []
    keywords: list[str] = []
    unplaced = ["state", "around"]
    # In `rule(cell, around)`, the first can only be the state.
    required = [one for one in parameters if one.kind < one.VAR_POSITIONAL and one.default is one.empty]
    special = (
        ("now",)
        if len([one for one in required if one.name != "now"]) == 2 and required[0].name == "cell"
        else ("now", "cell")
    )
    has_skipped = False
    for one in parameters:
        is_by_place = one.kind < one.VAR_POSITIONAL and not has_skipped
        if one.kind == one.VAR_POSITIONAL:
            places += unplaced
            unplaced = []
        elif one.name in special:
            (places if is_by_place else keywords).append(one.name)
        elif is_by_place and unplaced:
            places.append(unplaced.pop(0))
        elif one.default is not one.empty or one.kind == one.VAR_KEYWORD:
            has_skipped = True
        else:
            unplaced = ["too many"]
            break
    if unplaced:
        raise InputTypeError(
            "a rule takes (state, around), and may also have parameters named `now` and `cell`; this one takes "
            f"{inspect.signature(function)}"
        )
    return places, keywords


_tried_code: weakref.WeakSet[types.CodeType] = weakref.WeakSet()


def _calls_to_try_purity(function: Callable[..., Any]) -> int:
    """Few, for a lambda that is made anew at each turn of a loop."""
    code = getattr(function, "__code__", None)
    if code in _tried_code:
        return 128
    if code is not None:
        _tried_code.add(code)
    return 2048

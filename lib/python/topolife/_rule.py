"""A rule as a value, and how one is made ready for a world."""

from __future__ import annotations

import abc
import dataclasses
import os
import types
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from . import _checks, _native, _states
from ._callbacks import Owned
from ._captures import Captures
from ._errors import InputError, InputTypeError
from ._recipes import Made, Recipe, recorded
from ._space import Space
from ._states import Array, DType
from ._stencils import Stencil

if TYPE_CHECKING:
    from ._array_step import ArrayStep


@dataclasses.dataclass
class Target:
    """The worlds that a native rule is being made for."""

    space: Space
    dtype: DType
    owned: list[object] = dataclasses.field(default_factory=list)
    """What the native rule needs to be kept alive is added here."""
    captures: list[Captures] = dataclasses.field(default_factory=list)
    """And here, those of each of its functions."""


class Rule(Made, abc.ABC):
    """A bundled rule, or one that is made from others. Wherever one is taken, so is a string or a function."""

    _has_function = False
    _is_real = False

    @property
    def name(self) -> str:
        """Its canonical string, such as "B3/S23"; or an empty one, as for a function."""
        return ""

    @abc.abstractmethod
    def _build(self, target: Target) -> _native.Rule: ...

    def _next_array(self, step: ArrayStep) -> Array:
        """The next states, where this is part of a rule that has a function of real numbers."""
        return step.after(self._build(Target(step.space, step.dtype)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rule):
            return NotImplemented
        return self is other or (self.name != "" and self.name == other.name)

    def __hash__(self) -> int:
        return hash(self.name) if self.name else id(self)


RuleLike: TypeAlias = Rule | str | os.PathLike[str] | Callable[..., Any]
"""Whatever stands for a `Rule`."""


class BundledRule(Rule):
    """A rule that has no Python in it."""

    def __init__(self, native: _native.Rule, neighbours: Stencil | None = None) -> None:
        self._native = native
        self._name = native.name()
        self._neighbours = neighbours

    @property
    def name(self) -> str:
        return self._name

    @property
    def states(self) -> int:
        """How many it has."""
        return self._native.states()

    @property
    def neighbours(self) -> Stencil | None:
        """The stencil to make the topology with, for a rule file or a rule of `larger_than_life`."""
        return self._neighbours

    @property
    def colours(self) -> list[tuple[int, ...]]:
        """The red, green and blue of each state, if a rule file gives them."""
        return [tuple(colour) for colour in self._native.colours()]

    def _build(self, target: Target) -> _native.Rule:
        if target.dtype.kind == "f":
            raise InputError(
                f"{self.name or 'the rule'} is for bools or integers, but the world has real numbers; convert it with "
                "astype(bool) or astype(int)"
            )
        return self._native

    def __repr__(self) -> str:
        return f"<Rule {self.name}>" if self.name else "<Rule>"


@recorded
def parse_rule(text: str) -> BundledRule:
    """The rule that a string or a common name stands for: "B36/S23", "345/2/4", "highlife"."""
    return BundledRule(_native.parse_rule(_checks.text("a rule string", text)))


def _default_rule() -> BundledRule:
    return by_default


by_default = BundledRule(_native.by_default())
"""The scaled rule on a Moore lattice of radius 1, and Conway's anywhere else."""
by_default._recipe = Recipe(_default_rule)


def as_rule(given: RuleLike) -> Rule:
    from ._functions import FunctionRule
    from .files import read_rule

    if isinstance(given, Rule):
        return given
    if isinstance(given, str):
        return parse_rule(given)
    if isinstance(given, os.PathLike):
        return read_rule(given)
    if callable(given) and not isinstance(given, Made):
        return FunctionRule(given)
    raise InputTypeError(
        f'a rule is a string such as "B3/S23", a bundled rule, or a function (state, around); '
        f"not {_checks.shown(given)}"
    )


class Prepared(NamedTuple):
    """A rule that is ready for the worlds of one type on one topology."""

    rule: Rule
    native: _native.Rule | None
    """None if it has a function that is to be given arrays."""
    dtype: DType
    """That which the world must have, so as to hold the rule's states."""
    owned: Owned
    captures: Sequence[Captures] = ()


_COMPARED = (str, types.MethodType)


def prepare(given: RuleLike, space: Space, dtype: DType, seed: int | None = None) -> Prepared:
    """For a run that is about to start. The latest are kept with the topology, so single steps make tables once."""
    # A string or a bound method is a new object each time. Anything else is kept alive by its entry.
    key = (given if isinstance(given, _COMPARED) else id(given), dtype, seed)
    ready = space._prepared.get(key)
    if ready is None:
        ready = _prepare(given, space, dtype, None if seed is None else _checks.seed(seed))
        if len(space._prepared) >= 16:
            space._prepared.clear()
        space._prepared[key] = ready
    for captures in ready.captures:
        if captures.may_have_changed() and ready.native is not None:
            ready.native.forget_answers()
    return ready


def _prepare(given: RuleLike, space: Space, dtype: DType, seed: int | None) -> Prepared:
    rule = as_rule(given)
    if rule._is_real and dtype.kind != "f":
        dtype = _states.REAL
    if dtype.kind == "f" and rule._has_function:
        return Prepared(rule, None, dtype, (given,))

    target = Target(space, dtype, [given, rule])
    native = rule._build(target)
    knows_states = dtype == _states.BOOL or (dtype.kind != "f" and not rule._has_function)
    if knows_states and native.states_on(space._native) - 1 > _states.limits(dtype)[1]:
        return _prepare(given, space, np.promote_types(dtype, np.uint8), seed)
    return Prepared(rule, native if seed is None else native.seeded(seed), dtype, tuple(target.owned), target.captures)

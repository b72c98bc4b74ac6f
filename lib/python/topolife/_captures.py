"""What a rule's function can reach, besides its arguments."""

from __future__ import annotations

import builtins
import contextlib
import dis
import enum
import functools
import itertools
import operator
import random
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from . import _checks
from ._errors import InputError

_PURE_BUILTINS = {
    "abs", "all", "any", "bool", "divmod", "enumerate", "float", "int", "len", "list", "max", "min", "pow", "range",
    "reversed", "round", "set", "sorted", "sum", "tuple", "zip",
}  # fmt: skip


def _all_code(code: types.CodeType) -> Iterator[types.CodeType]:
    """With that of the lambdas and comprehensions in it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _all_code(constant)


def _names_in(code: types.CodeType) -> list[str]:
    """Those of globals, built-ins and attributes alike."""
    return list({name for part in _all_code(code) for name in part.co_names})


def _enclosed(function: Callable[..., Any]) -> Iterator[Any]:
    for cell in getattr(function, "__closure__", None) or ():
        with contextlib.suppress(ValueError):  # It has yet to be assigned.
            yield cell.cell_contents


def _is_constant(value: Any) -> bool:
    if type(value) in (tuple, frozenset):
        return all(map(_is_constant, value))
    return type(value) in (type(None), bool, int, float, str, range) or isinstance(value, enum.IntEnum)


class Captures:
    """Tells whether a function may behave otherwise than it last did.

    The answers that it gave are then found again, which on a small world takes longer than a step. That is spared only
    for a plain function whose every name stands for a constant, and for the same one as before.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._names: list[str] = []
        self._seen: list[Any] | None = None
        if type(function) is types.FunctionType:
            self._names = _names_in(function.__code__)
            self._code = function.__code__
            imports = any(dis.opmap["IMPORT_NAME"] in part.co_code[::2] for part in _all_code(self._code))
            if not imports and all(name in _PURE_BUILTINS or not hasattr(builtins, name) for name in self._names):
                self._seen = []

    def may_have_changed(self) -> bool:
        function: Any = self._function
        if self._seen is None or function.__code__ is not self._code:
            return True
        values = [function.__defaults__, function.__kwdefaults__, *map(function.__globals__.get, self._names)]
        if function.__closure__:
            values += _enclosed(function)
        if len(values) == len(self._seen) and all(map(operator.is_, values, self._seen)):
            return False
        self._seen = values if all(map(_is_constant, values)) else []
        return True


def _one_step_from(value: Any, names: set[str]) -> Iterator[Any]:
    """`names` are those that the code so far has used, and gains any that this adds."""
    if isinstance(value, types.FunctionType):
        own = _names_in(value.__code__)
        names.update(own)
        yield from (value.__globals__[name] for name in own if name in value.__globals__)
        yield from (value.__defaults__, value.__kwdefaults__, *_enclosed(value))
    elif isinstance(value, types.MethodType):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, functools.partial):
        yield from (value.func, value.args, value.keywords)
    elif isinstance(value, dict | list | tuple):
        yield from itertools.islice(value.values() if isinstance(value, dict) else value, 32)
    elif value is np:
        yield from [np.random] if "random" in names else []
    else:
        scopes = [getattr(value, "__dict__", {}), vars(type(value))]
        yield from (scope[name] for scope in scopes for name in (*names, "__call__") if name in scope)


def _within_reach(function: Callable[..., Any]) -> Iterable[Any]:
    """What it names, what those name, and so on for a few steps."""
    names: set[str] = set()
    met = {id(function): function}
    latest = [function]
    for _ in range(5):
        found = {id(one): one for value in latest for one in _one_step_from(value, names) if not _is_constant(one)}
        latest = [one for key, one in found.items() if key not in met][:256]
        met |= found
    return met.values()


def _state_of_generator(value: Any) -> Callable[[], object] | None:
    """A function that tells where a generator of random numbers has got to, if this is one or a method of one."""
    owner = value.__self__ if isinstance(value, types.MethodType | types.BuiltinMethodType) else value
    if owner is random or type(owner) is random.Random:
        return lambda: owner.getstate()
    if isinstance(owner, np.random.Generator):
        return lambda: repr(owner.bit_generator.state)
    if owner is np.random or isinstance(owner, np.random.RandomState):
        return lambda: list(owner.get_state())[2:]
    return None


def watching_generators(function: Callable[..., Any], call: Callable[..., Any]) -> Callable[..., Any]:
    """A rule that draws for itself is usually caught giving two answers. But a rare event would just never happen."""
    generators = [state for state in map(_state_of_generator, _within_reach(function)) if state is not None]
    if not generators:
        return call

    def watched(*arguments: Any) -> Any:
        for _ in range(3):  # Another thread may have drawn meanwhile.
            before = [state() for state in generators]
            result = call(*arguments)
            if before == [state() for state in generators]:
                return result
        raise InputError(
            f"the rule {_checks.shown(function)} draws from a generator of its own, but it must be a pure function: "
            "its answers are kept and used again. Give it a parameter `now`, and draw with now.chance(p) or now.pick(n)"
        )

    return watched

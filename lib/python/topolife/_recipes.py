"""Stencils, spaces and rules are pickled, and shown, as the call that made them."""

from __future__ import annotations

import copy
import functools
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np

from ._checks import shown


class Recipe(NamedTuple):
    maker: Callable[..., Any]
    arguments: tuple[Any, ...] = ()
    options: tuple[tuple[str, Any], ...] = ()

    def follow(self) -> Any:
        return self.maker(*self.arguments, **dict(self.options))

    def __repr__(self) -> str:
        def spelt(value: object) -> str:
            return repr(value) if isinstance(value, Made) else getattr(value, "__name__", None) or shown(value)

        words = [*map(spelt, self.arguments), *(f"{name}={spelt(value)}" for name, value in self.options)]
        return f"{self.maker.__name__}({', '.join(words)})"


class Made:
    """Something immutable that knows how it was made."""

    _recipe: Recipe | None = None

    def __reduce__(self) -> str | tuple[Any, ...]:
        return Recipe.follow, (self._recipe,)

    def __copy__(self: _Made) -> _Made:
        return self

    def __deepcopy__(self: _Made, memo: object) -> _Made:
        return self

    def __repr__(self) -> str:
        return repr(self._recipe)


_Made = TypeVar("_Made", bound=Made)
_Arguments = ParamSpec("_Arguments")


def _snapshot(value: Any) -> Any:
    """An argument that will still be what it is now."""
    if isinstance(value, Iterator):
        return list(value)
    return copy.copy(value) if isinstance(value, list | set | dict | np.ndarray) else value


def recorded(maker: Callable[_Arguments, _Made]) -> Callable[_Arguments, _Made]:
    """Gives what a function makes, which must be new, the recipe of that call."""

    @functools.wraps(maker)
    def recording(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> _Made:
        kept = tuple(map(_snapshot, arguments))
        kept_options = tuple((name, _snapshot(value)) for name, value in options.items())
        made: _Made = Recipe(maker, kept, kept_options).follow()
        made._recipe = Recipe(recording, kept, kept_options)
        return made

    return recording

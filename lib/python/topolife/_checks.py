"""Checks on arguments. Each gives the value in the form that the native module takes."""

from __future__ import annotations

import numbers
import operator
import os
import reprlib
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from . import _native
from ._errors import Error, InputError, InputTypeError, LimitError

Point: TypeAlias = tuple[int, ...]
Window: TypeAlias = tuple[Sequence[int], Sequence[int]]
Path: TypeAlias = str | os.PathLike[str]

COORDINATE_LIMIT = 2**62
MAX_DIMENSIONS = 16
INT_MAX = 2**31 - 1

_Function = TypeVar("_Function", bound=Callable[..., Any])


def shown(value: object) -> str:
    return reprlib.repr(value)


def integer(name: str, value: Any, low: int = 0, high: int = INT_MAX) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InputTypeError(f"{name} must be an integer, not {shown(value)}") from None
    if number < low:
        raise InputError(f"{name} must be at least {low}, not {shown(number)}")
    if number > high:
        raise LimitError(f"{name} must be at most {high}, not {shown(number)}")
    return number


def coordinate(name: str, value: Any, low: int = 1 - COORDINATE_LIMIT) -> int:
    return integer(name, value, low, COORDINATE_LIMIT - 1)


def seed(value: Any) -> int:
    return integer("the seed", value, 0, 2**64 - 1)


def real(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise InputTypeError(f"{name} must be a real number, not {shown(value)}")
    return float(value)


def text(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputTypeError(f"{name} must be a string, not {shown(value)}")
    return value


def function(name: str, value: _Function) -> _Function:
    if not callable(value):
        raise InputTypeError(f"{name} must be a function, not {shown(value)}")
    return value


def choice(name: str, value: Any, choices: Sequence[str]) -> int:
    """Its place among the choices."""
    if text(name, value) not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}; not {shown(value)}")
    return choices.index(value)


def items(name: str, value: Any) -> list[Any]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputTypeError(f"{name} must be a list or another iterable, not {shown(value)}")
    return list(value)


def point(name: str, value: Any, dimensions: int | None = None) -> Point:
    """In one dimension, a number will do."""
    parts = [value] if isinstance(value, numbers.Integral) and dimensions in (None, 1) else items(name, value)
    if dimensions is not None and len(parts) != dimensions:
        raise InputError(f"{name} must have {dimensions} coordinates, and {shown(value)} has {len(parts)}")
    return tuple(coordinate(f"a coordinate of {name}", part) for part in parts)


def window(value: Any) -> tuple[Point, Point]:
    corners = items("a window", value)
    if len(corners) != 2:
        raise InputError(f"a window is its least and its greatest corner, as in ((0, 0), (9, 9)); not {shown(value)}")
    least = point("a window's corner", corners[0])
    greatest = point("a window's corner", corners[1], len(least))
    if any(low > high for low, high in zip(least, greatest, strict=True)):
        raise InputError(f"a window's least corner comes first, and {least} is beyond {greatest}")
    return least, greatest


def path(value: Any) -> str:
    if not isinstance(value, str | bytes | os.PathLike):
        raise InputTypeError(f"a file is named by a string or a path, not by {shown(value)}")
    name = os.fsdecode(value)
    if "\0" in name:
        raise InputError("the name of a file cannot hold a null character")
    return name


def component(function_name: str, purpose: str, needs: str) -> None:
    """Raises unless the native module was built with the component that has this function."""
    if not hasattr(_native, function_name):
        raise Error(f"this copy of topolife was built without {purpose}; install {needs}, and then topolife again")


def options(owner: str, given: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise InputTypeError(f"{owner} has no option {unknown[0]!r}; it has {', '.join(known)}")

"""Types of state. A world has one of NumPy's, and the native module holds it as the least of five that is as wide."""

from __future__ import annotations

import functools
import math
import numbers
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ._checks import shown
from ._errors import InputError, InputTypeError

State: TypeAlias = Any
"""A bool, an int or a float."""
Array: TypeAlias = NDArray[Any]
DType: TypeAlias = np.dtype[Any]

BOOL: DType = np.dtype(bool)
BYTE: DType = np.dtype(np.uint8)
INTEGER: DType = np.dtype(np.int64)
SINGLE: DType = np.dtype(np.float32)
REAL: DType = np.dtype(np.float64)
NATIVE = (BOOL, BYTE, INTEGER, SINGLE, REAL)
_LARGEST_SINGLE = float(np.finfo(SINGLE).max)


def state_type(given: DTypeLike) -> DType:
    try:
        dtype = np.dtype(given)
    except TypeError as problem:
        raise InputTypeError(str(problem)) from None
    if dtype.kind not in "biuf" or dtype.itemsize > 8:
        raise InputError(f"a state is a bool, an integer or a float of up to 64 bits, and cannot be of type {dtype}")
    return SINGLE if dtype.kind == "f" and dtype.itemsize < 4 else dtype.newbyteorder("=")


def held_as(dtype: DType) -> DType:
    return dtype if dtype in NATIVE else INTEGER


@functools.cache
def number_of(dtype: DType) -> int:
    """The native module's name for it."""
    return NATIVE.index(held_as(dtype))


def limits(dtype: DType) -> tuple[int, int]:
    """The lowest and the highest state, of bools or integers."""
    if dtype == BOOL:
        return 0, 1
    return int(np.iinfo(dtype).min), min(int(np.iinfo(dtype).max), 2**63 - 1)


def _refuse(source: str, value: object, dtype: DType, is_whole: bool) -> InputError:
    low, high = limits(dtype)
    holds = "only False and True" if dtype == BOOL else f"whole numbers from {low} to {high}"
    wider = "float" if not is_whole else "int" if dtype.itemsize < 8 else None
    advice = f"; make the world with dtype={wider}" if wider else ""
    return InputError(f"{source} {shown(value)}, but a world of {dtype} holds {holds}{advice}")


def checked(dtype: DType, source: str, value: Any) -> State:
    """A value as a state of this type. It is never rounded or wrapped. `source` starts the message of an error."""
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if not isinstance(value, numbers.Real):
        raise InputTypeError(f"{source} {shown(value)}, but a state is a bool, an int or a float")
    if dtype.kind == "f":
        if dtype == SINGLE and _LARGEST_SINGLE < abs(float(value)) < math.inf:
            raise InputError(f"{source} {shown(value)}, which is too large for float32; use dtype=float")
        return float(value)
    low, high = limits(dtype)
    is_whole = value % 1 == 0
    number: Any = value
    if not (is_whole and low <= number <= high):
        raise _refuse(source, value, dtype, is_whole)
    return bool(number) if dtype == BOOL else int(number)


def checked_array(dtype: DType, array: Array) -> None:
    """Raises unless each value is a state of this type."""
    if dtype == REAL or array.size == 0 or (np.can_cast(array.dtype, dtype) and dtype != np.uint64):
        return
    if dtype == SINGLE:
        array = np.where(np.isfinite(array), array, 0)
    suspects = [array.min(), array.max()]
    if array.dtype.kind == "f":
        suspects += list(array[array != np.floor(array)][:1])
    for value in suspects:
        checked(dtype, "the array has", value)


def type_for(values: Iterable[Any], real: DType = REAL) -> DType:
    """The type that holds all of some values. Python's own floats ask for `real`."""
    types = [BOOL]
    for kind in set(map(type, values)):
        if issubclass(kind, np.generic):
            types.append(np.dtype(kind))
        elif not issubclass(kind, bool):
            types.append(INTEGER if issubclass(kind, numbers.Integral) else real)
    return state_type(np.result_type(*types))

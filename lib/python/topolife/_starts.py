"""The ways to say what a new world holds."""

from __future__ import annotations

import functools
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _checks, _native, _states
from ._callbacks import Owned, lendable
from ._cells import Cell
from ._errors import InputError, InputTypeError
from ._recipes import Made, recorded
from ._space import Space
from ._states import Array, DType, State


class Soup(Made):
    """A random state that is a pure function of the cell: the same on every machine, and the same as in C++."""

    def __init__(self, native: _native.Soup | _native.MixedSoup, dtype: DType) -> None:
        self._native = native
        self._dtype = dtype


@recorded
def soup(density: float = 0.5, seed: int = 0) -> Soup:
    """Each cell is alive with this probability."""
    return Soup(_native.Soup(_checks.real("the density", density), _checks.seed(seed)), _states.BOOL)


@recorded
def mixed_soup(shares: Iterable[float], seed: int = 0) -> Soup:
    """Each cell is in state 1, 2, ... with these probabilities, and is otherwise empty."""
    numbers = [_checks.real("a share", share) for share in _checks.items("the shares", shares)]
    return Soup(_native.MixedSoup(numbers, _checks.seed(seed)), _states.BYTE)


def picture(
    rows: Iterable[str] | str, glyphs: str | None = None, *, corner: Sequence[int] = (0, 0)
) -> dict[tuple[int, int], State]:
    """The cells of a drawing that are not empty, each with its state.

    Args:
        rows: Its lines, or one string with all of them. `*`, `O`, `o`, `X` and `#` are alive; a space, `.` and `_`
            are dead.
        glyphs: In place of those, a character for each state, from empty upward.
        corner: Where its top left is.
    """
    lines = rows.strip("\r\n").splitlines() if isinstance(rows, str) else _checks.items("a picture", rows)
    left, top = _checks.point("the corner", corner, 2)
    marks = None if glyphs is None else _checks.text("glyphs", glyphs)
    drawn = _native.picture([_checks.text("a row", line) for line in lines], marks)
    return {(left + x, top + y): True if glyphs is None else state for x, y, state in drawn}


StartLike: TypeAlias = Iterable[Cell] | Mapping[Any, State] | Array | Soup | Callable[[Any], State] | None


class Start(NamedTuple):
    native: _native.World
    dtype: DType
    owned: Owned = ()


def start_of(space: Space, given: Any, dtype: DType | None, corner: Sequence[int] | None) -> Start:
    if hasattr(given, "iloc") and given.ndim == 1:  # A Series of pandas has its cells for labels.
        dtype = dtype or _states.state_type(np.asarray(given).dtype)
        given = dict(given.items())
    is_array = hasattr(given, "__array__") and not callable(given)
    if corner is not None and not is_array:
        raise InputError("corner= says where an array goes; move anything else with moved()")
    if is_array:
        return _from_array(space, given, dtype, corner)
    if isinstance(given, Soup):
        return _from_soup(space, given, dtype, None)
    if isinstance(given, Mapping):
        return _from_states(space, given, dtype)
    if callable(given) and not isinstance(given, Made):
        return _from_function(space, given, dtype)
    return _from_states(space, dict.fromkeys(_live_cells(space, () if given is None else given), True), dtype)


def patch_of(space: Space, radius: int, given: Soup | Callable[[Any], State], dtype: DType | None) -> Start:
    if isinstance(given, Soup):
        return _from_soup(space, given, dtype, radius)
    if space.origin is None:
        raise InputError("a patch lies round the topology's origin; give it one with Space(function, origin=cell)")
    state = _checks.function("the state of a patch", given)
    return _from_states(space, {cell: state(cell) for cell in space.cells_near([space.origin], radius)}, dtype)


def with_states(world: _native.World, space: Space, dtype: DType, states: Mapping[Any, State]) -> _native.World:
    source = functools.partial(_states.checked, dtype, "a cell was given")
    values = list(states.values())
    checked = values if set(map(type, values)) <= {bool} else list(map(source, values))
    return world.with_states(space._form, list(states), np.array(checked, _states.held_as(dtype)))


def _live_cells(space: Space, given: Any) -> list[Cell]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputTypeError(
            "a world starts from a set of live cells, a dict of states, an array, a picture, a soup or a function of "
            f"the cell; not from {_checks.shown(given)}"
        )
    cells = list(given)
    has_rows = any(isinstance(cell, list | np.ndarray) for cell in cells)
    is_row = (
        space.is_finite
        and len(cells) == len(space)
        and all(isinstance(cell, numbers.Real | np.bool_) for cell in cells)
        and len(set(cells)) < len(cells)
    )
    if has_rows or is_row:
        raise InputError(
            f"{_checks.shown(given)} could be live cells or states; give cells as a set (with tuples for points), or "
            "states as np.array(...)"
        )
    return cells


def _from_states(space: Space, states: Mapping[Any, State], dtype: DType | None) -> Start:
    dtype = dtype or _states.type_for(states.values())
    return Start(with_states(_native.empty_world(space._native, _states.number_of(dtype)), space, dtype, states), dtype)


def _from_soup(space: Space, given: Soup, dtype: DType | None, radius: int | None) -> Start:
    dtype = dtype or given._dtype
    if dtype.itemsize == 1 and not np.can_cast(given._dtype, dtype):
        raise InputError(f"a mixed soup has states up to 255, which a world of {dtype} does not hold")
    return Start(given._native.world(space._native, radius).converted(_states.number_of(dtype)), dtype)


def _from_function(space: Space, state_of: Callable[[Any], State], dtype: DType | None) -> Start:
    if space.is_finite:
        values = [state_of(cell) for cell in space.cells()]
        dtype = dtype or _states.type_for(values)
        checked = [_states.checked(dtype, "the function gave", value) for value in values]
        return _from_array(space, np.array(checked, dtype).reshape(space.shape), dtype, None)

    own_type = dtype or (_states.BOOL if space.origin is None else _states.type_for([state_of(space.origin)]))
    function = lendable(lambda cell: _states.checked(own_type, "the function gave", state_of(cell)))
    native = _native.world_from_callback(space._native, space._form, _states.number_of(own_type), function)
    return Start(native, own_type, (function,))


def _place_of(space: Space, shape: tuple[int, ...], corner: Sequence[int] | None) -> _checks.Window | None:
    """The window that an array fills, unless that is the whole topology."""
    if corner is None and space.is_finite:
        if shape != space.shape:
            hint = "; x is an array's last axis, so it may need transposing" if shape[::-1] == space.shape else ""
            raise InputError(f"the array has shape {shape}, but the topology's is {space.shape}{hint}")
        return None
    if space.dimensions is None:
        raise InputError("an array can be put at a place only on a lattice; give a dict of cells and their states")
    if len(shape) != space.dimensions or 0 in shape:
        raise InputError(f"the array has shape {shape}, but the lattice has {space.dimensions} dimensions")
    origin = tuple(first for first, _ in space._axes)
    least = origin if corner is None else _checks.point("the corner", corner, space.dimensions)
    greatest = tuple(first + length - 1 for first, length in zip(least, reversed(shape), strict=True))
    if least not in space or greatest not in space:
        raise InputError(f"an array of shape {shape} would reach from {least} to {greatest}, which is off the lattice")
    return least, greatest


def _from_array(space: Space, given: Any, dtype: DType | None, corner: Sequence[int] | None) -> Start:
    if np.ma.is_masked(given):
        raise InputError("some of the array is masked; say what state those cells have with filled()")
    array = np.asarray(given)
    own_type = _states.state_type(array.dtype)
    dtype = dtype or own_type
    window = _place_of(space, array.shape, corner)
    _states.checked_array(dtype, array)

    # Integers that fit a byte have the fast engines, and a bool may be any byte that is not 0.
    if dtype.kind == "f":
        held = dtype
    elif dtype in (_states.BOOL, _states.BYTE) or (array.min(initial=0) >= 0 and array.max(initial=0) <= 255):
        held = _states.BYTE
    else:
        held = _states.INTEGER
    states = np.require(array, held, ["C_CONTIGUOUS", "ALIGNED"])
    native = _native.world_from_array(space._native, _states.number_of(held), states, window)
    return Start(native if held == dtype else native.converted(_states.number_of(dtype)), dtype)

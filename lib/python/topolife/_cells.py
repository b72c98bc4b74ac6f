"""The slow half of src/cells.cpp: the cells that are not plainly an int, a str or a tuple of ints."""

from __future__ import annotations

import enum
import numbers
import zlib
from collections.abc import Hashable
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _checks
from ._errors import InputTypeError

Cell: TypeAlias = Any
"""Anything hashable."""


class Kind(enum.IntEnum):
    ANY = 0
    LATTICE = 1
    FACE = 2  # Of a mesh, whose cells are integers of 32 bits.
    PAIR = 3  # Of a product.


class Form(NamedTuple):
    """How the cells of one topology are converted."""

    kind: Kind
    dimensions: int
    parts: tuple[Form, ...]
    originals: dict[Hashable, Hashable]
    """What to give back for a plain cell that first came as something equal to it, such as a named tuple."""

    def as_point(self, cell: Cell) -> _checks.Point:
        return _checks.point("a cell of this lattice", cell, self.dimensions)

    def identify(self, cell: Cell, adopts: bool) -> tuple[Hashable, int]:
        """The plain cell that this is equal to, or None; and its hash."""
        try:
            hash(cell)
        except TypeError:
            raise InputTypeError(f"a cell must be hashable, as a tuple is; {_checks.shown(cell)} is not") from None
        plain = _plain(cell)
        if plain != cell:
            plain = None
        if adopts and plain is not None and not _is_only_numpy(cell):
            self.originals.setdefault(plain, cell)
        return plain, _lasting_hash(cell) % 2**64


def new_form(kind: Kind = Kind.ANY, dimensions: int = 0, parts: tuple[Form, ...] = ()) -> Form:
    return Form(kind, dimensions, parts, {})


def _whole(value: Any) -> int | None:
    number: Any = value
    if not isinstance(value, numbers.Number | np.bool_):
        return None
    try:
        return int(number.real)
    except (ValueError, OverflowError):
        return None


def _plain(cell: Cell) -> Hashable:
    if isinstance(cell, str):
        return str.__str__(cell)
    if not isinstance(cell, tuple):
        return _whole(cell)
    parts = tuple(_whole(part) for part in cell)
    return None if None in parts else parts


def _is_only_numpy(cell: Cell) -> bool:
    """Whether it is plain but for NumPy's scalars, which nobody wants back."""
    if type(cell) is tuple:
        return all(_is_only_numpy(part) for part in cell)
    return type(cell) is int or isinstance(cell, np.integer | np.str_)


def _lasting_hash(cell: Cell) -> int:
    """Soups and draws are made from it, and Python's own hash of a string differs from one process to the next."""
    if isinstance(cell, str):
        return zlib.crc32(cell.encode(errors="surrogatepass"))
    if isinstance(cell, bytes):
        return zlib.crc32(cell)
    if isinstance(cell, tuple):
        return hash(tuple(map(_lasting_hash, cell)))
    if isinstance(cell, frozenset):
        return hash(frozenset(map(_lasting_hash, cell)))
    if isinstance(cell, enum.Enum) and not isinstance(cell, numbers.Number):
        return _lasting_hash(cell.name)
    return 0 if cell is None else hash(cell)

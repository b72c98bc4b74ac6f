"""Where the neighbours of a lattice's cell are."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

from . import _checks, _native
from ._errors import InputError, InputTypeError
from ._recipes import Made, recorded

Across: TypeAlias = Literal["edges", "corners"]


class Stencil(Made):
    """The offsets from a lattice's cell to its neighbours, perhaps with weights."""

    def __init__(self, native: _native.Stencil) -> None:
        self._native = native

    def links(
        self, dimensions: int | None = None, cell: Sequence[int] | None = None
    ) -> list[tuple[_checks.Point, float]]:
        """Each offset and its weight, in order. Where cells differ, as triangles do, they are those of `cell`."""
        dimensions = self._dimensions(dimensions)
        return self._native.links(dimensions, None if cell is None else _checks.point("the cell", cell, dimensions))

    def _dimensions(self, given: int | None) -> int:
        own = self._native.dimensions()
        if given is None and own == 0:
            raise InputError(f"{self} suits any number of dimensions, so say how many with dimensions=")
        if given is not None and own not in (0, given):
            raise InputError(f"{self} has {own} dimensions, not {given}")
        return own or _checks.integer("dimensions", given, 1, _checks.MAX_DIMENSIONS)

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Stencil) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._native.dimensions(), self._native.reach(0)))


class _Named(Stencil):
    """One of the bundled stencils."""

    def __init__(self, name: str, *arguments: int) -> None:
        super().__init__(getattr(_native, name)(*arguments))
        self._name = name
        self._arguments = arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._name, *self._arguments)

    def __repr__(self) -> str:
        return self._name + "".join(f"({radius})" for radius in self._arguments if radius != 1)


class Ball(_Named):
    """A stencil of radius 1 in any number of dimensions. Call it for another radius, as in `moore(3)`."""

    def __call__(self, radius: int) -> Stencil:
        return _Named(self._name, _checks.integer("the radius", radius))


moore = Ball("moore", 1)
"""The surrounding cube."""
von_neumann = Ball("von_neumann", 1)
"""The cells within so many steps along the axes."""
circular = Ball("circular", 1)
"""The cells that are nearer than the radius and a half."""
hexagonal: Stencil = _Named("hexagonal")
"""Hexagons in axial coordinates, so that a box of them is a rhombus."""
hexagonal_rows: Stencil = _Named("hexagonal_rows")
"""Hexagons with odd rows set half a cell to the right, so that a box of them is a rectangle."""
triangular: Stencil = _Named("triangular")
"""Triangles, each with the twelve that share a corner with it."""
triangular_edges: Stencil = _Named("triangular_edges")
"""Triangles, each with the three that share an edge with it."""


def native_stencil(given: Stencil) -> _native.Stencil:
    if not isinstance(given, Stencil):
        raise InputTypeError(f"neighbours are a stencil, such as moore(2) or hexagonal, and not {_checks.shown(given)}")
    return given._native


def is_across_corners(across: Across) -> bool:
    return _checks.choice("across", across, ("edges", "corners")) == 1


@recorded
def offsets(steps: Iterable[Sequence[int] | int]) -> Stencil:
    """Any list of offsets, such as a knight's moves. One may repeat, and may be zero."""
    return Stencil(_native.offsets([_checks.point("an offset", step) for step in _checks.items("the offsets", steps)]))


@recorded
def tiling(name: str, across: Across = "edges") -> Stencil:
    """The faces of a uniform tiling or of its dual, by vertex figure or common name: "3.6.3.6", "kagome"."""
    return Stencil(_native.tiling(_checks.text("a tiling's name", name), is_across_corners(across)))


def tiling_names() -> dict[str, str]:
    """The common name for each vertex figure."""
    return dict(_native.tiling_names())


def rows_to_axial(cell: Sequence[int]) -> tuple[int, int]:
    """A hexagon's coordinates under `hexagonal`, given those under `hexagonal_rows`."""
    x, y = _checks.point("the cell", cell, 2)
    return x + (y + 1) // 2, y


def axial_to_rows(cell: Sequence[int]) -> tuple[int, int]:
    """The reverse of `rows_to_axial`."""
    x, y = _checks.point("the cell", cell, 2)
    return x - (y + 1) // 2, y

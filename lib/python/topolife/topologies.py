"""The bundled shapes of space, and topologies that are made from others.

A size is (width, height, ...), with x first. An array of states has its axes the other way round.
"""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable, Iterable, Sequence
from typing import Any, overload

import numpy as np

from . import _checks, _native
from ._callbacks import lendable
from ._cells import Cell, Kind, new_form
from ._errors import InputError, InputTypeError
from ._recipes import recorded
from ._space import Space, Topology, as_space, graph, parse_topology
from ._stencils import (
    Across,
    Stencil,
    axial_to_rows,
    circular,
    hexagonal,
    hexagonal_rows,
    is_across_corners,
    moore,
    native_stencil,
    offsets,
    rows_to_axial,
    tiling,
    tiling_names,
    triangular,
    triangular_edges,
    von_neumann,
)

__all__ = [
    "Axis", "Space", "Stencil", "axial_to_rows", "box", "boy", "circular", "cylinder", "finite", "geodesic", "graph",
    "grid", "hexagonal", "hexagonal_rows", "hyperbolic", "infinite", "kernel", "klein", "mesh", "moebius", "moore",
    "offsets", "parse_topology", "penrose", "periodic", "product", "projective", "quotient", "restricted",
    "rows_to_axial", "shifted_torus", "sphere", "strong_product", "tiling", "tiling_names", "torus", "triangular",
    "triangular_edges", "von_neumann", "weighted", "with_links", "within",
]  # fmt: skip


@dataclasses.dataclass(frozen=True)
class Axis:
    """One axis of a `grid`, such as `Axis("wrapped", 8, flips=[1])`.

    Attributes:
        ends: What lies past them: "unbounded", "open", "wrapped", or "folded" onto the other axis of a square.
        length: How many cells there are, unless it is unbounded.
        origin: The coordinate of the first.
        flips: The other axes along which a cell that goes past the far end is mirrored.
        shifts: Pairs of another axis, and how far such a cell is then moved along it.
    """

    ends: str = "unbounded"
    length: int = 0
    origin: int = 0
    flips: Sequence[int] = ()
    shifts: Sequence[tuple[int, int]] = ()

    def __post_init__(self) -> None:
        _checks.coordinate("the length of an axis", self.length, 0 if self._gluing == 0 else 1)
        if self._gluing == 0 and self.length != 0:
            raise InputError("an unbounded axis has no length")
        for other in [*self.flips, *dict(self.shifts)]:
            _checks.integer("the number of an axis", other, 0, _checks.MAX_DIMENSIONS - 1)

    @property
    def _gluing(self) -> int:
        return _checks.choice("the ends of an axis", self.ends, ("unbounded", "open", "wrapped", "folded"))


@recorded
def grid(axes: Iterable[Axis], neighbours: Stencil = moore) -> Space:
    """A lattice on which each axis has its own length and gluing."""
    axes = _checks.items("the axes", axes)
    if not all(isinstance(axis, Axis) for axis in axes):
        raise InputTypeError(f"each of a grid's axes is an Axis, and these are {_checks.shown(axes)}")
    return Space._of(_native.grid(axes, native_stencil(neighbours)))


def _axes(ends: str, size: Sequence[int | None] | int) -> list[Axis]:
    lengths = _checks.items("the size", size) if isinstance(size, Iterable) else [size]
    return [Axis() if length is None else Axis(ends, length) for length in lengths]


@recorded
def infinite(dimensions: int = 2, neighbours: Stencil = moore) -> Space:
    """The lattice with no ends."""
    return grid([Axis()] * _checks.integer("dimensions", dimensions, 1, _checks.MAX_DIMENSIONS), neighbours)


@recorded
def box(size: Sequence[int | None] | int, neighbours: Stencil = moore) -> Space:
    """Nothing lies beyond the edges. An axis whose length is None has no ends."""
    return grid(_axes("open", size), neighbours)


@recorded
def torus(size: Sequence[int | None] | int, neighbours: Stencil = moore) -> Space:
    """Every axis wraps. An axis whose length is None has no ends."""
    return grid(_axes("wrapped", size), neighbours)


def _surface(make: Callable[..., _native.Space], size: Sequence[int], neighbours: Stencil) -> Space:
    return Space._of(make(*_checks.point("the size", size, 2), native_stencil(neighbours)))


@recorded
def cylinder(size: Sequence[int], neighbours: Stencil = moore) -> Space:
    """Left and right wrap; top and bottom are open."""
    return _surface(_native.cylinder, size, neighbours)


@recorded
def moebius(size: Sequence[int], neighbours: Stencil = moore) -> Space:
    """Left and right wrap upside down; top and bottom are open."""
    return _surface(_native.moebius, size, neighbours)


@recorded
def klein(size: Sequence[int], neighbours: Stencil = moore) -> Space:
    """Left and right wrap upside down; top and bottom wrap."""
    return _surface(_native.klein, size, neighbours)


@recorded
def projective(size: Sequence[int], neighbours: Stencil = moore) -> Space:
    """Both pairs of edges wrap mirrored."""
    return _surface(_native.projective, size, neighbours)


@recorded
def boy(size: Sequence[int], neighbours: Stencil = moore) -> Space:
    """Boy's surface, which is the projective plane's picture."""
    return projective(size, neighbours)


@recorded
def sphere(side: int, neighbours: Stencil = moore) -> Space:
    """A square whose left edge meets its top, and whose right edge meets its bottom."""
    return Space._of(_native.sphere(_checks.coordinate("the side", side), native_stencil(neighbours)))


@recorded
def shifted_torus(size: Sequence[int], shift: Sequence[int], neighbours: Stencil = moore) -> Space:
    """Going off the bottom moves a cell right by `shift[0]`, or going off the right moves it down by `shift[1]`."""
    width, height = _checks.point("the size", size, 2)
    right, down = _checks.point("the shift", shift, 2)
    return Space._of(_native.shifted_torus(width, height, right, down, native_stencil(neighbours)))


@recorded
def mesh(vertices: Iterable[Sequence[float]], faces: Iterable[Sequence[int]], across: Across = "edges") -> Space:
    """Polygons, numbered from 0. Each face lists its corners by their places in `vertices`."""
    corners = [[_checks.real("a coordinate", x) for x in _checks.items("a vertex", vertex)] for vertex in vertices]
    if any(len(corner) not in (2, 3) for corner in corners):
        raise InputError("a vertex is (x, y) or (x, y, z)")
    numbers = [[_checks.integer("a face's corner", k) for k in _checks.items("a face", face)] for face in faces]
    return Space._of(_native.mesh(corners, numbers, is_across_corners(across)))


@recorded
def geodesic(n: int) -> Space:
    """The unit sphere, tiled with 12 pentagons and 10 (n^2 - 1) hexagons, which are numbered from 0."""
    return Space._of(_native.geodesic(_checks.integer("n", n)))


@recorded
def penrose(subdivisions: int, across: Across = "edges") -> Space:
    """A star of five Penrose rhombs after some subdivisions, each of which multiplies them by about 2.6."""
    return Space._of(_native.penrose(_checks.integer("subdivisions", subdivisions), is_across_corners(across)))


@recorded
def hyperbolic(p: int, q: int) -> Space:
    """The infinite tiling by regular p-gons, q at a corner. Its cells are strings, and the central one is "h"."""
    return Space._of(_native.hyperbolic(_checks.integer("p", p), _checks.integer("q", q)))


@recorded
def finite(cells: Iterable[Cell], topology: Topology) -> Space:
    """The topology with just these cells, in this order. Other neighbours are dropped."""
    base = as_space(topology)
    return base._derived(base._native.finite(base._form, _checks.items("the cells", cells)))


def _product(left: Space, right: Space, is_strong: bool) -> Space:
    form = new_form(Kind.PAIR, parts=(left._form, right._form))
    return Space._of(left._native.product(right._native, is_strong), form, (left._owned, right._owned))


@recorded
def product(left: Topology, right: Topology) -> Space:
    """Cells are pairs, and a link moves one of the two."""
    return _product(as_space(left), as_space(right), False)


@recorded
def strong_product(left: Topology, right: Topology) -> Space:
    """Cells are pairs, and a link moves either or both."""
    return _product(as_space(left), as_space(right), True)


@recorded
def quotient(topology: Topology, canonical: Callable[[Any], Cell]) -> Space:
    """Cells with the same `canonical` cell are one. Links that then lead to one cell have their weights added."""
    base = as_space(topology)
    function = lendable(_checks.function("canonical", canonical))
    return base._derived(base._native.quotient(base._form, function), function)


@recorded
def restricted(topology: Topology, keep: Callable[[Any], object] | _checks.Window) -> Space:
    """Only the cells that a function accepts; or only the points in a window, which makes the topology finite."""
    base = as_space(topology)
    if not callable(keep):
        return base._derived(base._native.restricted_to(_checks.window(keep)))
    function = lendable(keep)
    return base._derived(base._native.restricted_by(base._form, function), function)


@recorded
def within(topology: Topology, radius: int) -> Space:
    """A cell's neighbours are the other cells within so many links."""
    base = as_space(topology)
    return base._derived(base._native.within(_checks.integer("the radius", radius)))


@recorded
def with_links(topology: Topology, pairs: Iterable[tuple[Cell, Cell]]) -> Space:
    """Wormholes: each pair of cells is also linked, both ways."""
    base = as_space(topology)
    ends = [_checks.items("a link", pair) for pair in _checks.items("the links", pairs)]
    if any(len(pair) != 2 for pair in ends):
        raise InputError("each link is a pair of cells")
    return base._derived(base._native.with_links(base._form, ends))


@recorded
def periodic(period: Sequence[int], topology: Topology) -> Stencil:
    """The stencil of a function of points whose links repeat, so that it runs on the lattice engines."""
    base = as_space(topology)
    return Stencil(_native.periodic(_checks.point("the period", period), base._native))


@overload
def weighted(base: Stencil, weight_of: Callable[..., float], *, dimensions: int | None = None) -> Stencil: ...
@overload
def weighted(base: Topology, weight_of: Callable[[Any, Any], float]) -> Space: ...
@recorded
def weighted(base: Any, weight_of: Callable[..., float], *, dimensions: int | None = None) -> Any:
    """The same links with weights, which multiply any that they have. A link of weight 0 is no link.

    For a topology, the function is `weight_of(cell, neighbour)`. For a stencil it is `weight_of(offset)` or, where
    cells differ, `weight_of(cell, offset)`; one such as `moore(3)` also needs its `dimensions`.
    """
    _checks.function("the weights", weight_of)

    def weigh(cell: Cell, other: Cell) -> float:
        return _checks.real("a weight", weight_of(other) if takes_one else weight_of(cell, other))

    takes_one = isinstance(base, Stencil) and _can_take_one(weight_of)
    if isinstance(base, Stencil):
        return Stencil(_native.weighted_stencil(base._native, base._dimensions(dimensions), weigh))
    space = as_space(base)
    return space._derived(space._native.weighted(space._form, weigh), weigh)


def _can_take_one(function: Callable[..., float]) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:
        pass  # Some built-in functions do not say.
    return True


@recorded
def kernel(weights: Any) -> Stencil:
    """The stencil that an array of weights draws, with x last and the cell itself in the middle.

    So `around.sum()` is the array's correlation with the states, and counts the cell too unless the middle is 0.
    """
    array = np.asarray(weights)
    if array.dtype.kind not in "biuf" or array.ndim == 0 or any(length % 2 == 0 for length in array.shape):
        raise InputError(f"a kernel is numbers with an odd length along each axis, not {array.dtype} of {array.shape}")
    middle = np.array(array.shape) // 2
    by_offset = {tuple((place - middle)[::-1].tolist()): float(array[tuple(place)]) for place in np.argwhere(array)}
    return weighted(offsets(list(by_offset)), lambda offset: by_offset[offset])

"""A topology as a value, and the ways to make one from Python's own functions and graphs."""

from __future__ import annotations

import itertools
import math
import numbers
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, runtime_checkable

import numpy as np

from . import _checks, _native
from ._callbacks import Owned, lendable
from ._cells import Cell, Form, Kind, new_form
from ._errors import InputError, InputTypeError, warn_of
from ._recipes import Made, Recipe
from ._states import Array

if TYPE_CHECKING:
    from ._rule import Prepared

NeighboursOf: TypeAlias = Callable[[Any], Iterable[Any]]
NativeSpace: TypeAlias = _native.Space
Outline: TypeAlias = Sequence[Sequence[float]]


@runtime_checkable
class Graph(Protocol):
    """As much of one of NetworkX's graphs as is used."""

    def adjacency(self) -> Any: ...
    def is_multigraph(self) -> bool: ...


class Links(NamedTuple):
    """The compressed sparse rows of a finite topology's adjacency matrix, in the order of its cells."""

    starts: Array
    neighbours: Array
    weights: Array


class Space(Made):
    """Any topology, as an immutable value. Worlds that share one share what the engines have learnt about it.

    `Space(f)` is that of a pure function from a cell to its neighbours. A cell is anything hashable.

    Args:
        neighbours: The function.
        weighted: It gives a dict from each neighbour to its weight, or pairs of the two.
        origin: A cell from which to explore, as a census does.
        contains: Says which values are cells, if not all are.
        readers: Gives the cells that have one as a neighbour, where links are not mutual.
        outline: Gives a cell's corners, as (x, y) or (x, y, z), for pictures.
    """

    def __init__(
        self,
        neighbours: NeighboursOf,
        *,
        weighted: bool = False,
        origin: Cell = None,
        contains: Callable[[Any], object] | None = None,
        readers: NeighboursOf | None = None,
        outline: Callable[[Any], Outline] | None = None,
    ) -> None:
        options = dict(weighted=weighted or None, origin=origin, contains=contains, readers=readers, outline=outline)
        self._recipe = Recipe(Space, (neighbours,), tuple(item for item in options.items() if item[1] is not None))
        _checks.function("a topology", neighbours)
        if weighted:
            neighbours = _with_weights(neighbours)
            readers = readers and _with_weights(readers)
        links = lendable(neighbours)
        others = [one and lendable(_checks.function("that option", one)) for one in (readers, contains, outline)]
        form = new_form()
        origins = [] if origin is None else [origin]
        native = _native.function_space(form, links, others[0], others[1], others[2], origins, bool(weighted))
        self._hold(native, form, (links, *others))

    def _hold(self, native: NativeSpace, form: Form | None, owned: Owned) -> None:
        self._native = native
        self._axes = native.axes()  # The origin and the length of each, which is 0 if it has no ends.
        self._is_finite = native.is_finite()
        kind = Kind.LATTICE if self._axes else Kind.FACE if native.has_faces() else Kind.ANY
        self._form = form or new_form(kind, len(self._axes))
        self._owned = owned
        self._prepared: dict[object, Prepared] = {}
        self._degrees: Array | None = None

    @classmethod
    def _of(cls, native: NativeSpace, form: Form | None = None, owned: Owned = ()) -> Space:
        space = cls.__new__(cls)
        space._hold(native, form, owned)
        return space

    def _derived(self, native: NativeSpace, *owned: object) -> Space:
        """Another topology, of the same cells or some of them."""
        return Space._of(native, self._form, (self._owned, *owned))

    def __call__(self, cell: Cell) -> list[Cell]:
        """The neighbours of a cell."""
        return self._native.neighbours(self._form, cell)

    def weights(self, cell: Cell) -> list[float]:
        """The weight of the link to each of a cell's neighbours, in their order."""
        return self._native.weights(self._form, cell)

    def readers(self, cell: Cell) -> list[Cell]:
        """The cells that have this one as a neighbour. Unless a function says, its links are taken to be mutual."""
        return self._native.readers(self._form, cell)

    def outline(self, cell: Cell) -> list[tuple[float, float, float]]:
        """The corners of a cell; none where the topology has no geometry."""
        return self._native.outline(self._form, cell)

    def cells(self) -> list[Cell]:
        """All the cells of a finite topology, in the order that an array of states has."""
        return self._native.cells(self._form)

    def cells_near(self, cells: Iterable[Cell], radius: int) -> list[Cell]:
        """These cells and those within so many links of them, each once and nearest first."""
        radius = _checks.coordinate("the radius", radius, 0)
        return self._native.cells_near(self._form, _checks.items("the cells", cells), radius)

    def number_of(self, cell: Cell) -> int:
        """The place of a cell in `cells()`."""
        return self._native.number_of(self._form, cell)

    def links(self) -> Links:
        """Every cell's neighbours, by their places in `cells()`."""
        starts, neighbours, weights = self._native.links()
        numbers = np.frombuffer(neighbours, np.uint32).astype(np.int64)
        return Links(
            np.frombuffer(starts, np.int64), numbers, np.frombuffer(weights) if weights else np.ones(len(numbers))
        )

    @property
    def is_finite(self) -> bool:
        """Whether its cells can be listed."""
        return self._is_finite

    @property
    def has_weights(self) -> bool:
        """Whether a link may have a weight other than 1."""
        return self._native.has_weights()

    @property
    def dimensions(self) -> int | None:
        """Those of a lattice; None for any other topology."""
        return len(self._axes) or None

    @property
    def shape(self) -> tuple[int, ...]:
        """That of an array of a finite topology's states: a lattice's lengths with x last, or else one long row."""
        size = self._native.size()
        return tuple(length for _, length in reversed(self._axes)) or (size,)

    @property
    def origin(self) -> Cell:
        """A cell to start from, or None if none is known."""
        return next(iter(self._native.origins(self._form)), None)

    @property
    def name(self) -> str:
        """How a file spells it, or an empty string."""
        return self._native.name()

    def __contains__(self, cell: Cell) -> bool:
        try:
            return self._native.contains(self._form, cell)
        except (InputError, InputTypeError):
            if self._form.kind == Kind.LATTICE:
                return False  # It is not even a point of so many dimensions.
            raise

    def __len__(self) -> int:
        if not self.is_finite:
            raise InputTypeError("this topology is infinite, or does not list its cells, so it has no length")
        return self._native.size()

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells())

    def __eq__(self, other: object) -> bool:
        """Lattices are compared. Any other topology is equal only to itself."""
        if not isinstance(other, Space):
            return NotImplemented
        return self is other or self._native.is_same_lattice(other._native)

    def __hash__(self) -> int:
        return hash(tuple(self._axes)) if self._axes else id(self)

    def __repr__(self) -> str:
        if self._recipe is not None and not self._recipe.maker.__name__.startswith("_"):
            return repr(self._recipe)
        return f"<Space {self.name}>" if self.name else f"<Space of {len(self)} cells>" if self.is_finite else "<Space>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        if not self.is_finite or (self._recipe is not None and _can_be_pickled(self._recipe)):
            return super().__reduce__()
        cells = self.cells()
        return _from_links, (self._form, cells, self.links(), [self.outline(cell) for cell in cells])


Topology: TypeAlias = Space | str | Graph | NeighboursOf | Mapping[Any, Iterable[Any]]
"""Whatever stands for a `Space`."""


def _can_be_pickled(recipe: Recipe) -> bool:
    try:
        pickle.dumps(recipe)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _from_links(form: Form, cells: list[Cell], links: Links, outlines: list[Outline]) -> Space:
    ends = [cells[number] for number in links.neighbours.tolist()]
    starts = links.starts.tolist()
    neighbours = [ends[start:end] for start, end in itertools.pairwise(starts)]
    return Space._of(_native.listed_space(form, cells, neighbours, links.weights.tolist(), outlines), form)


def _with_weights(function: NeighboursOf) -> NeighboursOf:
    def links(cell: Cell) -> list[tuple[Cell, float]]:
        given = function(cell)
        pairs = list(given.items() if isinstance(given, Mapping) else given)
        if not all(isinstance(pair, Sequence) and len(pair) == 2 for pair in pairs):
            raise InputTypeError(f"a weighted topology gives a dict of weights, or pairs; not {_checks.shown(pairs)}")
        return [(other, _checks.real("a weight", weight)) for other, weight in pairs]

    return links


def _listed(around: Mapping[Cell, Iterable[Cell]], weights: Sequence[float] = ()) -> Space:
    form = new_form()
    return Space._of(_native.listed_space(form, list(around), list(around.values()), weights, ()), form)


def _weight_of_edge(ends: tuple[Cell, Cell], attributes: Mapping[str, Any], weight: str) -> float:
    if weight not in attributes:
        raise InputError(f"the edge {_checks.shown(ends)} has no {weight!r}; it has {list(attributes) or 'nothing'}")
    return _checks.real(f"the {weight!r} of an edge", attributes[weight])


def _from_networkx(network: Graph, weight: str | None) -> Space:
    around = dict(network.adjacency())
    if weight is None:
        return _listed(around)
    is_multiple = network.is_multigraph()
    weights = [
        math.fsum(_weight_of_edge((node, other), one, weight) for one in edge.values())
        if is_multiple
        else _weight_of_edge((node, other), edge, weight)
        for node, edges in around.items()
        for other, edge in edges.items()
    ]
    return _listed(around, weights)


def _has_numbers(links: Mapping[Cell, object]) -> bool:
    return any(isinstance(value, numbers.Real) and value != 1 for value in links.values())


def graph(
    source: Graph | Iterable[tuple[Cell, Cell]] | Mapping[Any, Iterable[Any]],
    *,
    weight: str | None = None,
    nodes: Iterable[Cell] = (),
    directed: bool = False,
) -> Space:
    """The nodes of a NetworkX graph, of a dict of neighbours, or of some edges, in their order.

    The graph is copied. Where it is directed, the edge (a, b) makes b a neighbour of a: it is a that looks at b. An
    edge that is there twice counts once, but its weights are added.

    Args:
        source: The graph, the dict or the edges.
        weight: The attribute of a NetworkX graph's edges that is their weight. Without it, weights are ignored.
        nodes: For edges, the nodes that come first, so that some may have no edges.
        directed: For edges, whether they are.
    """
    nodes = _checks.items("the nodes", nodes)
    if isinstance(source, Set):  # NetworkX's `edges` are a mapping too, but not of neighbours.
        source = list(source)
    if isinstance(source, Graph | Mapping) and (nodes or directed):
        raise InputError("nodes= and directed= are for a list of edges; a graph or a dict says those itself")
    if isinstance(source, Graph):
        return _from_networkx(source, weight)
    if weight is not None:
        raise InputError("weight= names an attribute of a NetworkX graph's edges; for any other, use weighted()")

    around: dict[Cell, dict[Cell, None]] = {node: {} for node in nodes}
    if isinstance(source, Mapping):
        if any(isinstance(others, Mapping) and _has_numbers(others) for others in source.values()):
            raise InputError("the dict has weights, which would be lost; use finite(d, Space(d.get, weighted=True))")
        around = {node: dict.fromkeys(_checks.items("a node's neighbours", source[node])) for node in source}
        around |= {other: {} for others in around.values() for other in others if other not in around}
        return _listed(around)
    for edge in _checks.items("the edges", source):
        ends = _checks.items("an edge", edge)
        if len(ends) != 2:
            raise InputError(f"an edge is a pair of nodes, and not {_checks.shown(edge)}")
        around.setdefault(ends[0], {})[ends[1]] = None
        backward = around.setdefault(ends[1], {})
        if not directed:
            backward[ends[0]] = None
    return _listed(around)


def parse_topology(name: str, neighbours: str = "") -> Space:
    """The topology that the command calls "torus:30x20" or "hyperbolic:7,3"; with neighbours such as "hex"."""
    words = (_checks.text("a topology's name", name), _checks.text("neighbours", neighbours), "")
    native, _, warnings = _native.parse_setting(words, "", [])
    warn_of(warnings)
    space = Space._of(native)
    if space._axes or not space.is_finite:  # Any other may be from a file, which could change.
        space._recipe = Recipe(parse_topology, (name, neighbours) if neighbours else (name,))
    return space


def as_space(topology: Topology) -> Space:
    if isinstance(topology, Space):
        return topology
    if isinstance(topology, str):
        return parse_topology(topology)
    if isinstance(topology, Graph | Mapping):
        return graph(topology)
    if callable(topology) and not isinstance(topology, Made) and not hasattr(topology, "evolve"):
        return Space(topology)
    raise InputTypeError(
        "a topology is a bundled one such as torus((8, 8)), a function from a cell to its neighbours, or a NetworkX "
        f"graph; not {_checks.shown(topology)}"
    )

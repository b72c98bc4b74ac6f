"""What a world settles into, and what many soups leave. The rule must not draw, nor bring empty space to life."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypedDict

from typing_extensions import Unpack

from . import _checks, _native, _states
from ._callbacks import lendable
from ._cells import Cell, Form
from ._errors import InputError, InputTypeError
from ._rule import Prepared, RuleLike, by_default, prepare
from ._space import Space, Topology, as_space
from ._states import DType
from ._world import Cycle, World

__all__ = ["Census", "Kind", "Object", "Settlement", "census", "cycles_of_soups", "objects", "settle", "soup_of"]


@dataclasses.dataclass(frozen=True)
class Object:
    """A least set of live cells that repeats by itself, in place or elsewhere, and that the rest never touches."""

    code: str
    """The same wherever and however it is placed. On the square plane it is the apgcode."""
    period: int
    moves: bool
    shift: _checks.Point
    """How far it goes in a period, on a lattice."""
    world: World
    """It alone, where it was found."""


class Settlement(NamedTuple):
    """The first generation from which a world is only objects, and those."""

    generation: int
    objects: list[Object]


@dataclasses.dataclass(frozen=True)
class Kind:
    """How many of one object a census found, with the first of them and the seed of its soup."""

    count: int
    example: Object
    seed: int


@dataclasses.dataclass(frozen=True)
class Census:
    """What some soups left."""

    soups: int
    kinds: list[Kind]
    """The commonest first."""
    unsettled: list[int]
    """The seeds of the soups that passed a limit. Their objects are not counted."""

    def counts(self) -> dict[str, int]:
        """How many there were of each code."""
        return {kind.example.code: kind.count for kind in self.kinds}


class SoupOptions(TypedDict, total=False):
    density: float
    side: int
    prefix: str | None
    symmetry: str
    invariant_under: Sequence[Callable[[Any], Cell]]
    generations: int
    population: int
    threads: int


@dataclasses.dataclass
class _Soups:
    soups: int
    seed: int
    density: float = 0.5
    side: int = 0
    prefix: str | None = None
    symmetry: str = ""
    invariant_under: Sequence[Callable[[Any], Cell]] = ()
    generations: int = 100_000
    population: int = 50_000
    threads: int = 0
    form: Form | None = None

    def __post_init__(self) -> None:
        _checks.component("census", "censuses", "nauty and OpenSSL (libnauty2-dev, libssl-dev)")
        self.soups = _checks.coordinate("soups", self.soups, 0)
        self.seed = _checks.seed(self.seed)
        self.density = _checks.real("the density", self.density)
        self.side = _checks.integer("the side", self.side)
        self.prefix = None if self.prefix is None else _checks.text("the prefix", self.prefix)
        self.symmetry = _checks.text("the symmetry", self.symmetry)
        if not isinstance(self.invariant_under, Sequence):
            raise InputTypeError("invariant_under is a list of functions, each from a cell to a cell")
        self.invariant_under = [lendable(_checks.function("each map", one)) for one in self.invariant_under]
        self.generations = _checks.coordinate("the limit on generations", self.generations, 0)
        self.population = _checks.coordinate("the limit on population", self.population, 0)
        self.threads = _checks.integer("threads", self.threads)


def _soups(space: Space, count: int, seed: int, options: SoupOptions) -> _Soups:
    _checks.options("a search", options, SoupOptions.__annotations__)
    return _Soups(count, seed, form=space._form, **options)


def _prepare(rule: RuleLike, space: Space, dtype: DType) -> tuple[Prepared, _native.Rule]:
    ready = prepare(rule, space, dtype)
    if ready.native is None or ready.dtype.kind == "f":
        raise InputError("objects are of bools or of integers from 0 to 255, and not of real numbers")
    return ready, ready.native


def _object(space: Space, dtype: DType, parts: Any) -> Object:
    code, period, moves, shift, cells = parts
    return Object(code, period, moves, shift, World._of(space, cells.converted(_states.number_of(dtype)), dtype))


def objects(
    world: World, rule: RuleLike = by_default, *, generations: int = 100_000, population: int = 50_000
) -> list[Object]:
    """The objects of a world that has settled. The limits say how far ships must be followed."""
    limits = _Soups(0, 0, generations=generations, population=population)
    ready, native = _prepare(rule, world.topology, world.dtype)
    found = _native.objects(world._native, native, limits.generations, limits.population)
    return [_object(world.topology, ready.dtype, parts) for parts in found]


def settle(
    world: World, rule: RuleLike = by_default, *, generations: int = 100_000, population: int = 50_000
) -> Settlement | None:
    """Runs a world until it is only objects. None if it passes one of the limits first."""
    limits = _Soups(0, 0, generations=generations, population=population)
    ready, native = _prepare(rule, world.topology, world.dtype)
    found: Any = _native.settle(world._native, native, limits.generations, limits.population)
    if found is None:
        return None
    return Settlement(found[0], [_object(world.topology, ready.dtype, parts) for parts in found[1]])


def census(
    topology: Topology,
    rule: RuleLike = by_default,
    *,
    soups: int = 1000,
    seed: int = 0,
    progress: Callable[[int], object] | None = None,
    each: Callable[[int, dict[str, int] | None], object] | None = None,
    **options: Unpack[SoupOptions],
) -> Census:
    """Counts the objects that soups leave. The result does not depend on the number of threads.

    Args:
        topology: A function needs an origin, as in `Space(function, origin=cell)`.
        rule: A function is given bools, unless it is `declared` to have more states.
        soups: How many.
        seed: That of the first. The others follow it.
        progress: Called now and then with the soups done since its last call, as `tqdm.update` takes them.
        each: Called with each soup's seed and its count of each code, or None if it did not settle.
        **options: The `density` and the `side` of a soup, or the `prefix` of Catagolue's; a `symmetry` such as "C2_4",
            or a list of maps of cells that it is `invariant_under`; the `generations` and the `population` at which to
            give up on one; and the most `threads`.
    """

    def deliver(done: list[tuple[int, dict[str, int] | None]]) -> None:
        if each is not None:
            for soup_seed, left in done:
                each(soup_seed, left)
        if progress is not None:
            progress(len(done))

    space = as_space(topology)
    settings = _soups(space, soups, seed, options)
    ready, native = _prepare(rule, space, _states.BOOL)
    is_watched = progress is not None or each is not None
    count, kinds, unsettled = _native.census(space._native, native, settings, deliver if is_watched else None)
    return Census(
        count, [Kind(n, _object(space, ready.dtype, example), first) for n, example, first in kinds], unsettled
    )


def cycles_of_soups(
    topology: Topology, rule: RuleLike = by_default, *, soups: int = 1000, seed: int = 0, **options: Unpack[SoupOptions]
) -> list[Cycle | None]:
    """What `find_cycle` gives for each soup. The options are those of `census`."""
    space = as_space(topology)
    settings = _soups(space, soups, seed, options)
    _ready, native = _prepare(rule, space, _states.BOOL)
    return [
        None if found is None else Cycle(*found) for found in _native.cycles_of_soups(space._native, native, settings)
    ]


def soup_of(topology: Topology, seed: int = 0, **options: Unpack[SoupOptions]) -> World:
    """The soup that has this seed in a `census` with the same options."""
    space = as_space(topology)
    settings = _soups(space, 1, seed, options)
    cells = _native.soup_of(space._native, settings)
    return World._of(space, cells.converted(_states.number_of(_states.BOOL)), _states.BOOL)

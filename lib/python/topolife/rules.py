"""The bundled families of rules, and rules that are made from others."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias

from . import _checks, _native, _states
from ._combinators import alternating, asynchronous, declared, noisy, second_order, seeded, where
from ._errors import InputError
from ._recipes import Recipe, recorded
from ._rule import BundledRule, Rule, Target, by_default, parse_rule
from ._stencils import Stencil, native_stencil

__all__ = [
    "BundledRule", "Lenia", "Rule", "alternating", "asynchronous", "by_default", "classic", "conway", "decaying",
    "declared", "isotropic", "larger_than_life", "lenia", "life_history", "life_like", "map_rule", "margolus", "noisy",
    "parse_rule", "scaled", "second_order", "seeded", "where", "wireworld", "wolfram",
]  # fmt: skip

Counts: TypeAlias = Iterable[int]
"""Such as `{2, 3}` or `range(34, 46)`."""


def _runs(counts: Counts) -> list[tuple[int, int]]:
    if isinstance(counts, range) and counts.step == 1 and counts:
        return [(_checks.integer("a count", counts[0]), _checks.integer("a count", counts[-1]))]
    return [(number, number) for number in (_checks.integer("a count", one) for one in _checks.items("counts", counts))]


def _number_of_states(states: int) -> int:
    return _checks.integer("the number of states", states, 2, 256)


@recorded
def life_like(born: Counts, stay: Counts) -> BundledRule:
    """Born with a count of live neighbours in `born`, and staying alive with one in `stay`; on any topology."""
    return BundledRule(_native.counting(_runs(born), _runs(stay), 2, None))


@recorded
def classic(fewest: int, most: int, born_on: int) -> BundledRule:
    """Staying alive with from `fewest` to `most` live neighbours, and born with exactly `born_on`."""
    return life_like([born_on], range(_checks.integer("fewest", fewest), _checks.integer("most", most) + 1))


@recorded
def decaying(born: Counts, stay: Counts, states: int) -> BundledRule:
    """The Generations family. A cell that does not stay climbs through the higher states, and then is empty."""
    return BundledRule(_native.counting(_runs(born), _runs(stay), _number_of_states(states), None))


@recorded
def larger_than_life(neighbours: Stencil, born: Counts, stay: Counts, states: int = 2) -> BundledRule:
    """A counting rule with the `moore(r)`, `von_neumann(r)` or `circular(r)` that it is meant for."""
    native = _native.counting(_runs(born), _runs(stay), _number_of_states(states), native_stencil(neighbours))
    return BundledRule(native, neighbours)


@recorded
def scaled(
    dimensions: int,
    *,
    fewest_to_stay: int | None = None,
    most_to_stay: int | None = None,
    fewest_to_be_born: int | None = None,
    most_to_be_born: int | None = None,
) -> BundledRule:
    """Conway's rule in any dimension. With h = 2^(dimensions - 1), it stays on h to 2h - 1, and is born above h."""
    given = (fewest_to_stay, most_to_stay, fewest_to_be_born, most_to_be_born)
    bounds = [None if bound is None else _checks.integer("a bound", bound) for bound in given]
    return BundledRule(_native.scaled(_checks.integer("dimensions", dimensions), bounds))


@recorded
def isotropic(born: str, stay: str, states: int = 2) -> BundledRule:
    """The rule with these lists in Hensel's notation: `isotropic("3", "2-i34q")`."""
    lists = (_checks.text("born", born), _checks.text("stay", stay))
    return BundledRule(_native.isotropic(*lists, _number_of_states(states)))


def map_rule(
    lives: Callable[[int], object], shape: Literal["moore", "hexagonal", "von_neumann"] = "moore", states: int = 2
) -> BundledRule:
    """A rule of the plane with an answer for each arrangement.

    That is a number with a bit for each of NW N NE W C E SW S SE that the shape has, from the highest.
    """
    number = _checks.choice("the shape", shape, ("moore", "hexagonal", "von_neumann"))
    table = [bool(_checks.function("lives", lives)(arrangement)) for arrangement in range((512, 128, 32)[number])]
    rule = BundledRule(_native.map_rule(number, table, _number_of_states(states)))
    rule._recipe = Recipe(map_rule, (table.__getitem__, shape, states))
    return rule


@recorded
def wolfram(number: int) -> BundledRule:
    """One of the 256 elementary rules, for a line; or for a plane, on which each generation adds a row."""
    return BundledRule(_native.wolfram(_checks.integer("the number", number)))


@recorded
def margolus(table: Sequence[int]) -> BundledRule:
    """Entry i replaces each 2 x 2 block whose live cells add up to i, with NW = 1, NE = 2, SW = 4 and SE = 8."""
    entries = [_checks.integer("an entry", entry) for entry in _checks.items("the table", table)]
    if len(entries) != 16:
        raise InputError(f"a Margolus table has 16 entries, not {len(entries)}")
    return BundledRule(_native.margolus(entries))


conway = classic(2, 3, 3)
"""Life."""
wireworld = parse_rule("WireWorld")
"""Its states are empty, head, tail and copper."""
life_history = parse_rule("LifeHistory")
"""Life in which cells leave a trail, with Golly's seven states."""


@dataclasses.dataclass(frozen=True)
class _LeniaParameters:
    radius: float
    steps: float
    rings: Sequence[float]
    centre: float
    width: float
    _core: int
    _growth: int


class Lenia(Rule):
    """Bert Chan's Life of real numbers. Make the topology with its `neighbours`."""

    _is_real = True

    def __init__(self, native: _native.Lenia) -> None:
        self._native = native

    def neighbours(self, lattice: int | Stencil = 2) -> Stencil:
        """The kernel, on squares in so many dimensions, or on a tiling such as `hexagonal`."""
        if isinstance(lattice, Stencil):
            stencil = Stencil(self._native.on_tiles(lattice._native))
        else:
            stencil = Stencil(self._native.on_squares(_checks.integer("dimensions", lattice)))
        stencil._recipe = Recipe(Lenia.neighbours, (self, lattice))
        return stencil

    def height_at(self, distance: float) -> float:
        """The kernel's height at so many cells from its middle, from which to weigh the links of any other space."""
        return self._native.height_at(_checks.real("the distance", distance))

    def _build(self, target: Target) -> _native.Rule:
        return self._native.rule(target.dtype == _states.SINGLE)


@recorded
def lenia(
    *,
    radius: float = 13,
    steps: float = 10,
    rings: Sequence[float] = (1,),
    centre: float = 0.15,
    width: float = 0.015,
    core: Literal["polynomial", "exponential", "step", "staircase"] = "polynomial",
    growth: Literal["polynomial", "exponential", "step"] = "polynomial",
) -> Lenia:
    """Lenia; by default, with the parameters under which Orbium glides.

    Args:
        radius: How far the kernel reaches, in cells.
        steps: The steps in a unit of time.
        rings: The height of each of the kernel's rings, innermost first.
        centre: The weighted mean at which a cell grows fastest.
        width: How soon growth falls away from there.
        core: The profile of a ring.
        growth: The curve of growth.
    """
    parameters: Any = _LeniaParameters(
        _checks.real("the radius", radius),
        _checks.real("steps", steps),
        [_checks.real("a ring", ring) for ring in _checks.items("the rings", rings)],
        _checks.real("the centre", centre),
        _checks.real("the width", width),
        _checks.choice("the core", core, ("polynomial", "exponential", "step", "staircase")),
        _checks.choice("the growth", growth, ("polynomial", "exponential", "step")),
    )
    return Lenia(_native.lenia(parameters))

"""Properties that are ready to run. Each gives a verdict, so a test is one line: `assert engines_agree(space)`."""

from __future__ import annotations

import collections
import dataclasses
import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypedDict

import numpy as np
from typing_extensions import Unpack

from . import _checks
from ._cells import Cell
from ._errors import InputError
from ._rule import RuleLike
from ._space import Space, Topology, as_space
from ._states import Array, State
from ._strategies import cells_on, cells_to_try, load_hypothesis, many_state_rules_for, rules_for, worlds_on
from ._world import World

_ENGINES = ("auto", "loop", "sparse", "light-cone", "dense", "graph", "tiles", "hashlife")


@dataclasses.dataclass(frozen=True, repr=False)
class Verdict:
    """True when the property held. Otherwise it shows the smallest counterexample that was found."""

    holds: bool = True
    report: str = "it holds"

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        return self.report


class TrialOptions(TypedDict, total=False):
    rule: RuleLike
    """Your own, in place of random ones."""
    states: int | Sequence[State]
    """How many the worlds use, or a list of those that their live cells have."""
    with_chance: bool
    """The random rules draw."""
    trials: int
    most_steps: int
    seed: int
    tolerance: float
    """How far real numbers may differ, as a share of the larger or of 1."""


class _Trial(NamedTuple):
    world: World
    rule: RuleLike
    steps: int
    other_steps: int
    cell: Cell
    tolerance: float | None

    def difference(self, cells: list[Cell], ones: Array, others: Array, names: tuple[str, str]) -> str | None:
        tolerance = self.tolerance or (1e-4 if ones.dtype == np.float32 else 1e-9)
        is_real = ones.dtype.kind == "f"
        alike = np.isclose(ones, others, tolerance, tolerance, equal_nan=True) if is_real else ones == others
        if alike.all():
            return None
        k = int(np.argmin(alike))
        return f"the cell {cells[k]!r} is {ones[k]} {names[0]}, but {others[k]} {names[1]}"

    def compare(self, one: World, other: World, names: tuple[str, str]) -> str | None:
        cells = _compared_cells(one, other)
        return self.difference(cells, one.states_of(cells), other.states_of(cells), names)


def _compared_cells(*worlds: World) -> list[Cell]:
    live = [cell for world in worlds if world.has_population for cell in world.live_cells()]
    return list(dict.fromkeys([*cells_to_try(worlds[0].topology, 200), *live]))


def _try(
    space: Space,
    fault_in: Callable[[_Trial], str | None],
    *,
    rule: RuleLike | None = None,
    states: int | Sequence[State] | None = None,
    with_chance: bool = False,
    trials: int = 50,
    most_steps: int = 4,
    seed: int = 1,
    tolerance: float | None = None,
) -> Verdict:
    hypothesis = load_hypothesis()
    st = hypothesis.strategies
    if states is None:
        states = 2 if rule is None else _states_of(rule, space)
    if rule is not None:
        rules = st.just(rule)
    elif not isinstance(states, int):
        raise InputError("a list of states needs a rule= for them")
    else:
        is_plain = states == 2 and not with_chance
        rules = rules_for(space) if is_plain else many_state_rules_for(space, states, with_chance=with_chance)
    steps = st.integers(1, _checks.integer("most_steps", most_steps, 1))
    cases = st.builds(_Trial, worlds_on(space, states), rules, steps, steps, cells_on(space), st.just(tolerance))
    settings = hypothesis.settings(max_examples=_checks.integer("trials", trials, 1), database=None, deadline=None)
    try:
        least = hypothesis.find(cases, fault_in, settings=settings, random=random.Random(_checks.seed(seed)))
    except hypothesis.errors.NoSuchExample:
        return Verdict()
    setting = f"from {least.world.to_dict()}, under {least.rule!r}, for {least.steps} steps (seed={seed})"
    return Verdict(False, f"{setting}: {fault_in(least)}")


def _states_of(rule: RuleLike, space: Space) -> int | Sequence[State]:
    ready = World(space)._ready(rule)[1]
    if ready.native is None or ready.dtype.kind == "f":
        return [0.25, 0.5, 1.0]
    return ready.native.states_on(space._native)


def engines_agree(topology: Topology, **options: Unpack[TrialOptions]) -> Verdict:
    """Every engine that can run a world gives what the reference gives."""

    def fault_in(trial: _Trial) -> str | None:
        expected = trial.world.evolve(trial.rule, trial.steps, engine="reference")
        for engine in _ENGINES:
            try:
                reached = trial.world.evolve(trial.rule, trial.steps, engine=engine)
            except InputError as problem:
                if "engine cannot run this" in str(problem):
                    continue
                raise
            if fault := trial.compare(reached, expected, (f"on the {engine} engine", "by the reference")):
                return fault
        return None

    return _try(as_space(topology), fault_in, **options)


def steps_compose(topology: Topology, **options: Unpack[TrialOptions]) -> Verdict:
    """A run of a + b steps is one of a, and then one of b."""

    def fault_in(trial: _Trial) -> str | None:
        whole = trial.world.evolve(trial.rule, trial.steps + trial.other_steps)
        parts = trial.world.evolve(trial.rule, trial.steps).evolve(trial.rule, trial.other_steps)
        return trial.compare(whole, parts, (f"after {trial.other_steps} more in the same call", "in another"))

    return _try(as_space(topology), fault_in, **options)


def influence_is_local(topology: Topology, **options: Unpack[TrialOptions]) -> Verdict:
    """A change to one cell spreads by at most one link a step."""

    def fault_in(trial: _Trial) -> str | None:
        changed = trial.world.with_states({trial.cell: not trial.world(trial.cell)})
        one, other = (world.evolve(trial.rule, trial.steps) for world in (trial.world, changed))
        reached = {trial.cell}
        for _ in range(trial.steps):
            reached |= {reader for cell in reached for reader in space.readers(cell)}
        cells = [cell for cell in _compared_cells(one, other) if cell not in reached]
        names = ("as it is", f"if the distant {trial.cell!r} is changed")
        return trial.difference(cells, one.states_of(cells), other.states_of(cells), names)

    space = as_space(topology)
    return _try(space, fault_in, **options)


def commutes_with(topology: Topology, symmetry: Callable[[Any], Cell], **options: Unpack[TrialOptions]) -> Verdict:
    """Moving every cell by `symmetry` and then evolving is the same as evolving and then moving."""

    def fault_in(trial: _Trial) -> str | None:
        moved_first = trial.world.carried(symmetry).evolve(trial.rule, trial.steps)
        later = trial.world.evolve(trial.rule, trial.steps)
        cells = _compared_cells(later)
        images = [symmetry(cell) for cell in cells]
        return trial.difference(
            images, moved_first.states_of(images), later.states_of(cells), ("if moved first", "if last")
        )

    return _try(as_space(topology), fault_in, **options)


def covers(
    cover: Topology, base: Topology, projection: Callable[[Any], Cell], **options: Unpack[TrialOptions]
) -> Verdict:
    """A world on `base`, copied onto `cover` through `projection`, evolves as it does: the plane covers a torus."""

    def fault_in(trial: _Trial) -> str | None:
        lifted = World(above, lambda cell: trial.world(projection(cell)), dtype=trial.world.dtype)
        on_cover = lifted.evolve(trial.rule, trial.steps).states_of(cells)
        on_base = trial.world.evolve(trial.rule, trial.steps).states_of(map(projection, cells))
        return trial.difference(cells, on_cover, on_base, ("on the cover", "on the base"))

    above = as_space(cover)
    cells = cells_to_try(above, 200)
    return _try(as_space(base), fault_in, **options)


def same_topology(first: Topology, second: Topology, to: Callable[[Any], Cell] = lambda cell: cell) -> Verdict:
    """`to` takes the cells of one, one to one, onto those of the other, and links to links of the same weight."""

    def links(space: Space, cell: Cell, rename: Callable[[Any], Cell]) -> dict[Cell, float]:
        totals: dict[Cell, float] = collections.defaultdict(float)
        for other, weight in zip(space(cell), space.weights(cell), strict=True):
            totals[rename(other)] += weight
        return dict(totals)

    one, other = as_space(first), as_space(second)
    if one.is_finite != other.is_finite or (one.is_finite and len(one) != len(other)):
        return Verdict(False, "the two have different numbers of cells")
    sources: dict[Cell, Cell] = {}
    for cell in cells_to_try(one, len(one) if one.is_finite else 2000):
        image = to(cell)
        if image not in other:
            return Verdict(False, f"{cell!r} goes to {image!r}, which is not a cell")
        if sources.setdefault(image, cell) != cell:
            return Verdict(False, f"both {sources[image]!r} and {cell!r} go to {image!r}")
        carried, own = links(one, cell, to), links(other, image, lambda same: same)
        if carried.keys() != own.keys() or not np.allclose(
            [own[end] for end in carried], list(carried.values()), 1e-9, 0
        ):
            return Verdict(False, f"the links of {cell!r} go to {carried}, but {image!r} has {own}")
    return Verdict()

"""Strategies for Hypothesis, which is imported only once one is asked for."""

from __future__ import annotations

from collections.abc import Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any

from numpy.typing import DTypeLike

from . import _checks, _states
from ._cells import Cell
from ._errors import Error, InputError
from ._rule import Rule
from ._space import Space, Topology, as_space
from ._states import State
from ._world import World
from .rules import declared, life_like

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def load_hypothesis() -> ModuleType:
    try:
        import hypothesis.strategies
    except ImportError as problem:
        raise Error("this needs Hypothesis; install it with `pip install hypothesis`") from problem
    return hypothesis


def cells_to_try(space: Space, most: int) -> list[Cell]:
    """All the cells of a small topology; or else so many, nearest its origin first."""
    if space.is_finite and len(space) <= most:
        return space.cells()
    if space.origin is None:
        raise InputError("the topology needs a cell to start from; give it one with Space(function, origin=cell)")
    cells = [space.origin]
    seen = set(cells)
    for cell in cells:
        if len(cells) >= most:
            break
        fresh = [other for other in dict.fromkeys(space(cell)) if other not in seen]
        seen.update(fresh)
        cells += fresh
    return cells[:most]


def points(dimensions: int, reach: int = 100) -> SearchStrategy[_checks.Point]:
    """Points, which shrink toward the origin."""
    st = load_hypothesis().strategies
    along = st.integers(-_checks.coordinate("the reach", reach, 0), reach)
    strategy: SearchStrategy[_checks.Point] = st.tuples(*[along] * _checks.integer("dimensions", dimensions, 1, 16))
    return strategy


def cells_on(topology: Topology) -> SearchStrategy[Cell]:
    """Any cell of a small topology, or one near the origin of a large one."""
    strategy: SearchStrategy[Cell] = load_hypothesis().strategies.sampled_from(cells_to_try(as_space(topology), 400))
    return strategy


def worlds_on(
    topology: Topology,
    states: int | Sequence[State] | SearchStrategy[State] = 2,
    *,
    dtype: DTypeLike | None = None,
) -> SearchStrategy[World]:
    """Worlds on those cells, which shrink toward the empty one.

    Args:
        topology: Where they are.
        states: How many there are; or a list or a strategy of those that the live cells have.
        dtype: Their type. For a strategy it is `float` unless it is given.
    """
    st = load_hypothesis().strategies
    space = as_space(topology)
    cells = cells_to_try(space, 400 if space.is_finite and len(space) <= 400 else 64)
    values: Any = states
    if isinstance(states, int):
        values = [True] if states == 2 else list(range(1, _checks.integer("the number of states", states, 2, 2**16)))
    if not isinstance(values, st.SearchStrategy):
        values = _checks.items("the states", values)
        dtype = _states.type_for(values) if dtype is None else dtype
        values = st.sampled_from(values)

    def world_of(drawn: list[State]) -> World:
        return World(space, dict(zip(cells, drawn, strict=False)), dtype=float if dtype is None else dtype)

    each = st.lists(st.one_of(st.just(False), values), min_size=len(cells), max_size=len(cells))
    strategy: SearchStrategy[World] = each.map(world_of)
    return strategy


def _most_neighbours(space: Space) -> int:
    return max((round(sum(space.weights(cell))) for cell in cells_to_try(space, 64)), default=0)


def rules_for(topology: Topology) -> SearchStrategy[Rule]:
    """Life-like rules over the counts that the topology has. An infinite one gets none with birth on zero."""
    st = load_hypothesis().strategies
    space = as_space(topology)
    most = max(_most_neighbours(space), 1)
    born = st.sets(st.integers(0 if space.is_finite else 1, most))
    strategy: SearchStrategy[Rule] = st.builds(life_like, born, st.sets(st.integers(0, most)))
    return strategy


class _Transitions:
    """A cell goes by the first that fits it, and otherwise stays as it is."""

    def __init__(self, transitions: list[tuple[int, int, int, int]], probability: float) -> None:
        self._transitions = transitions
        self._probability = probability

    def __call__(self, state: int, around: Any, now: Any) -> int:
        for before, after, fewest, counted in self._transitions:
            if state == before and around.count(counted) >= fewest:
                return after if self._probability == 1 or now.chance(self._probability) else state
        return state

    def __repr__(self) -> str:
        steps = "; ".join("{} to {} beside {} or more in state {}".format(*one) for one in self._transitions)
        return f"<{steps}{'' if self._probability == 1 else f'; with probability {self._probability}'}>"


def many_state_rules_for(topology: Topology, states: int, *, with_chance: bool = False) -> SearchStrategy[Rule]:
    """Lists of transitions, such as "1 to 2 beside 3 or more in state 2". They may also draw."""
    st = load_hypothesis().strategies
    highest = _checks.integer("the number of states", states, 2, 256) - 1
    state = st.integers(0, highest)
    fewest = st.integers(1, max(_most_neighbours(as_space(topology)), 1))
    transitions = st.lists(st.tuples(state, state, fewest, st.integers(1, highest)), min_size=1, max_size=8)
    probability = st.sampled_from([0.25, 0.5, 0.9] if with_chance else [1])
    strategy: SearchStrategy[Rule] = st.builds(_Transitions, transitions, probability).map(
        lambda function: declared(function, states, counts_only=True)
    )
    return strategy

import networkx as nx
import numpy as np
import pytest
from models import step_cells

import topolife as tl

FIELD = np.random.default_rng(3).random((10, 14))
pond = tl.World(tl.torus((14, 10)), FIELD)


def heat(u, around):
    return u + 0.1 * (around.sum() - around.size * u)


@pytest.mark.parametrize(
    "space",
    [
        tl.box((5, 4)),
        tl.infinite(2, tl.triangular_edges),
        tl.box((3, None)),
        tl.hyperbolic(7, 3),
        tl.graph(nx.karate_club_graph(), weight="weight"),
    ],
)
@pytest.mark.parametrize(
    "rule",
    [
        heat,
        lambda u, around: u + around.sum(lambda other: np.sin(other - u)) / 9,
        lambda u, around: around.live + around.count(0.25) + u * around.count(0) + around[0] * around.weight(0),
    ],
)
def test_arrays_give_what_a_plain_loop_does(space, rule):
    states = dict(zip(space.cells_near([space.origin], 1), [1.0, 0.25, -3.0], strict=False))
    world = tl.World(space, states).evolve(rule, 2)
    assert world.to_dict() == pytest.approx(step_cells(space, step_cells(space, states, rule), rule))
    assert world.generation == 2


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_the_function_is_called_once_a_step(dtype):
    given = []

    def spoil(u, around, cell):
        given.append((u.shape, u.dtype, around.sum().dtype))
        u[:] = 0  # The neighbours are still as they were.
        return around.at((1, 0)) + cell[1]

    later = pond.astype(dtype).evolve(spoil, 2)
    assert given == [((10, 14), dtype, dtype)] * 2
    assert np.allclose(later, np.roll(FIELD, -2, 1) + 2 * np.arange(10)[:, None])


def test_lenia_is_the_same_as_a_function():
    rule = tl.lenia(radius=4, growth="exponential", width=0.2)
    start = tl.World(tl.torus((14, 10), rule.neighbours()), FIELD)

    def by_hand(u, around):
        return np.clip(u + 0.1 * (2 * np.exp(-((around.sum() - 0.15) ** 2) / 0.08) - 1), 0, 1)

    assert np.allclose(start.evolve(rule, 5), start.evolve(by_hand, 5))
    assert np.allclose(start.evolve(rule, 4), start.evolve(tl.alternating(rule, by_hand), 4))


def test_combinators_and_draws_are_those_of_integers():
    def grow(state, around, now):
        return state + now.chance(0.3) * (1 + now.pick(3))

    rule = tl.alternating(tl.asynchronous(grow, 0.5, 2), tl.where(tl.soup(), lambda state, around: around.sum(), grow))
    start = tl.World(tl.torus((9, 7)), tl.soup(0.5, 5))
    for seed in (None, 8):
        assert start.astype(float).evolve(rule, 4, seed=seed) == start.astype(int).evolve(rule, 4, seed=seed)


def test_cycles_and_still_worlds():
    assert pond.until_still(lambda u, around: np.floor(u * 2) / 2).generation == 1
    assert pond.find_cycle(lambda u, around: -np.round(u)) == tl.Cycle(1, 2, (0, 0))
    assert tl.World(tl.infinite(1), {0: 0.5}).find_cycle(lambda u, around: around.at(-1)) == tl.Cycle(0, 1, (1,))
    assert pond.find_cycle(lambda u, around: u + 1, 20) is None


@pytest.mark.parametrize(
    ("world", "rule", "cause"),
    [
        (pond, lambda u, around: u.T, "shape"),
        (pond, lambda u, around: None, "None"),
        (pond, lambda u, around: u * 1j, "complex"),
        (pond, "B3/S23", "astype"),
        (tl.World(tl.infinite(2), {(0, 0): 0.5}), lambda u, around: u + 1, "empty space"),
        (tl.World(tl.hyperbolic(5, 4), {"h": 0.5}), lambda u, around: u + 1, "empty space"),
    ],
)
def test_what_cannot_be_run_says_why(world, rule, cause):
    with pytest.raises(tl.InputError, match=cause):
        world.evolve(rule)


def test_a_rule_for_one_cell_is_told_that_it_has_arrays():
    with pytest.raises(tl.InputTypeError, match=r"np\.where"):
        pond.evolve(lambda u, around: u if u > 0.5 else 0)


def test_neighbours_are_listed_only_where_all_cells_have_as_many():
    assert np.allclose(pond.evolve(lambda u, around: sum(around) / len(around)), pond.evolve(lambda u, a: a.sum() / 8))
    with pytest.raises(tl.InputError, match="different numbers"):
        pond.onto(tl.box((14, 10))).evolve(lambda u, around: np.minimum.reduce(list(around)))


def test_float32_is_rounded_but_does_not_overflow():
    assert tl.World(tl.torus(3), {0: 0.1}, dtype=np.float32).count(0.1) == 1
    for start in ({0: 1e300}, np.array([1e300, np.nan, 0])):
        with pytest.raises(tl.InputError, match="too large"):
            tl.World(tl.torus(3), start, dtype=np.float32)

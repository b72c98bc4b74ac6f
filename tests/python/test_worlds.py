import itertools
import pickle

import networkx as nx
import numpy as np
import pytest
from models import GLIDER, life

import topolife as tl

glider = tl.World(tl.infinite(2), tl.picture(GLIDER))


def ring(cell):
    return (cell - 1) % 9, (cell + 1) % 9


def test_questions():
    world = tl.World(tl.box((4, 3)), tl.picture(["a.b.", "a..."], ".ab", corner=(0, 1)))
    assert (world.population, world.total(), world.count(1), world.count(0)) == (3, 4, 2, 9)
    assert world.histogram()[:4].tolist() == [9, 2, 1, 0]
    assert world.to_dict() == {(0, 1): 1, (2, 1): 2, (0, 2): 1}
    assert world.bounds == ((0, 1), (2, 2))
    assert world.connected_groups() == [[(0, 1), (0, 2)], [(2, 1)]]
    assert world.states_of([(2, 1), (9, 9)]).tolist() == [2, 0]
    assert world.display(dead=".", others=["#"]) == "....\n*.#.\n*..."
    assert world.display(((0, 1), (2, 1)), paint=lambda cell, state: str(cell[0] + state)) == "114"
    assert repr(world) == "<World of int64 on box((4, 3)), generation 0, population 3>"


def test_moves():
    assert glider.turned(4) == glider.mirrored(1).mirrored(1) == glider.carried(lambda cell: cell)
    assert glider.turned(1, axes=(0, 1)) == glider.carried(lambda cell: (-cell[1], cell[0]))
    assert glider.cropped(((0, 0), (9, 1))).live_cells() == [(1, 0), (2, 1)]
    assert glider.onto(tl.torus((8, 8))).evolve(life, 32) == glider
    assert glider.with_states([(1, 0)], False).with_states({(7, 7): True}).bounds == ((0, 1), (7, 7))
    assert len({glider, glider.renumbered(9), glider.astype(float), glider.moved((1, 0))}) == 2


def test_worlds_from_worlds_take_the_type_of_the_results():
    halves = glider.mapped(lambda alive: alive / 2)
    assert (halves.dtype, halves.total()) == (float, 2.5)
    assert tl.combine(halves, glider, lambda half, alive: int(600 * half) + alive).total() == 5 * 301
    assert glider.mapped(lambda alive: not alive).background is True
    assert tl.overlay(glider, halves.moved((1, 0))).total() == 5.5
    with pytest.raises(tl.InputError, match="from -128 to 127"):
        glider.mapped(lambda alive: 200 * alive).astype("i1")


def test_an_endless_soup_is_worked_out_when_it_is_asked_about():
    later = tl.World(tl.infinite(2), tl.soup(0.4, 3)).evolve(lambda alive, around: life(alive, around), 5)
    part = tl.patch(tl.infinite(2), 9, tl.soup(0.4, 3)).evolve(life, 5)
    assert not later.has_population
    assert later.cropped(((-4, -4), (4, 4))) == part.cropped(((-4, -4), (4, 4)))
    stripes = tl.World(tl.infinite(1), lambda cell: cell[0] % 3).evolve(lambda state, around: around.sum())
    assert stripes.to_array((0, 2)).tolist() == [3, 2, 1]


def test_time():
    assert glider.find_cycle(life) == tl.Cycle(0, 4, (1, 1))
    assert [w.generation for w in itertools.islice(glider.generations(life, 3), 3)] == [0, 3, 6]
    pile = tl.World(tl.infinite(2, tl.von_neumann), {(0, 0): 1000})
    assert pile.until_still(lambda grains, around: grains % 4 + around.sum(lambda n: n // 4)).population == 460
    with pytest.raises(tl.LimitError):
        glider.until_still(life, 50)
    assert glider.evolve(life, engine="sparse").last_engine == "sparse"
    assert tl.World(tl.torus((512, 512)), tl.soup()).choose_engine(life)[0] == "dense"


def test_progress_adds_up_to_the_steps():
    for world, rule in [(glider, life), (tl.World(tl.torus(5), np.ones(5)), lambda u, around: u)]:
        done = []
        world.renumbered(7).evolve(rule, 30, progress=done.append)
        assert sum(done) == 30


def test_a_run_that_is_cut_short_keeps_what_it_reached():
    with pytest.raises(tl.LimitError) as caught:
        glider.moved((2**62 - 1000, 0)).evolve(life, 10**6)
    assert caught.value.reached.population == 5


@pytest.mark.parametrize(
    "world",
    [
        glider.evolve(life, 5),
        glider.evolve("B03/S23"),
        tl.open_named("gun").world.evolve(life, 10**9),
        tl.World(tl.torus((8, 6), tl.hexagonal_rows), tl.mixed_soup([0.3, 0.3])),
        tl.World(tl.torus((10**6, 10**6)), {(3, 4): -7}, dtype="i2"),
        tl.World(tl.geodesic(2), lambda cell: cell / 7),
        tl.World(tl.torus((30, 30), tl.lenia(radius=4).neighbours()), tl.soup(), dtype="f4"),
        tl.World(tl.hyperbolic(7, 3), {"h"}),
        tl.World(ring, {0}),
        tl.World(tl.finite(range(9), lambda cell: ring(cell)), {0, 1}),
        tl.World(tl.product(tl.finite(range(9), lambda cell: ring(cell)), tl.geodesic(1)), tl.soup()),
        tl.World(tl.graph(nx.les_miserables_graph(), weight="weight"), {"Valjean"}),
    ],
)
def test_a_world_is_pickled_whole(world):
    again = pickle.loads(pickle.dumps(world))
    assert (again, again.generation, again.dtype) == (world, world.generation, world.dtype)
    rule = (lambda u, around: around.sum()) if world.dtype.kind == "f" else lambda state, around: around.live % 2
    if world.population < 10**6:
        assert again.evolve(rule) == world.evolve(rule)


def test_a_world_with_no_end_is_not_pickled():
    with pytest.raises(pickle.PicklingError, match="crop"):
        pickle.dumps(tl.World(tl.infinite(2), tl.soup()))

import pickle
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from models import GLIDER, life, step_cells

import topolife as tl
from topolife.testing import worlds_on

soup = tl.World(tl.torus((24, 16)), tl.soup(0.4, 2))

SPACES = [
    tl.box((7, 5)),
    tl.torus((6, 6), tl.hexagonal),
    tl.infinite(2, tl.von_neumann),
    tl.graph(nx.barabasi_albert_graph(30, 2, seed=1)),
    tl.weighted(nx.cycle_graph(9), lambda cell, other: 1 + other % 3),
]
RULES = [
    lambda state, around: (state + around.live) % 4,
    lambda state, around: around.count(2) if state else around.count(1) % 3,
    lambda state, around: around.sum() * 97 - state,
    lambda state, around: around.sum(lambda other: other * other) % 5,
    lambda state, around: max(around) if around.live else 0,
    lambda state, around: around[0] + around[-1] * int(around.weight(0)),
    lambda state, around: around.size if state == 1 else 0,
]


@pytest.mark.parametrize("space", SPACES)
@pytest.mark.parametrize("rule", RULES)
@given(data=st.data())
def test_a_function_does_what_a_plain_loop_does(space, rule, data):
    world = data.draw(worlds_on(space, 4))
    states = world.to_dict()
    for _ in range(3):
        states = step_cells(space, states, rule)
    engine = data.draw(st.sampled_from(["auto", "reference", "loop"]))
    assert world.evolve(rule, 3, engine=engine).to_dict() == states


def test_a_long_run_hardly_calls_the_function():
    calls = []

    def brain(state, around):
        calls.append(state)
        return (state + 1) % 3 if state or around.count(1) == 2 else 0

    start = tl.World(tl.torus((256, 256)), tl.soup(), dtype=int)
    assert start.evolve(brain, 100) == start.evolve("/2/3", 100)
    assert len(calls) < 256 * 256


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        (tl.life_like({3, 6}, range(2, 4)), "B36/S23"),
        (tl.classic(2, 3, 3), "B3/S23"),
        (tl.scaled(2, most_to_stay=4), "B3/S234"),
        (tl.decaying([2], [3, 4, 5], 4), "345/2/4"),
        (tl.isotropic("3", "2-i34q"), "B3/S2-i34q"),
        (tl.map_rule(lambda bits: bits.bit_count() == 3 or (bits & 16 and bits.bit_count() == 4)), "B3/S23"),
        (tl.larger_than_life(tl.moore(1), [3], [2, 3]), "R1,C0,M0,S2..3,B3..3,NM"),
        (tl.wolfram(30), "W30"),
        (tl.wireworld, "WireWorld"),
        (tl.life_history, "LifeHistory"),
        (tl.margolus([0, 8, 4, 3, 2, 5, 9, 7, 1, 6, 10, 11, 12, 13, 14, 15]), "billiard-balls"),
        (tl.alternating("life", "highlife"), "B3/S23|B36/S23"),
        (tl.alternating(life, "highlife"), "B3/S23|B36/S23"),
        (tl.asynchronous(life, 0.5, 7), "asynchronous(B3/S23,0.5,7)"),
        (tl.seeded(tl.noisy(life, 0.1), 3), "noisy(B3/S23,0.1,3)"),
        (tl.second_order(life), "second-order(B3/S23)"),
        (tl.declared(life, 2, counts_only=True), "B3/S23"),
    ],
)
def test_each_rule_is_its_string_and_can_be_pickled(rule, name):
    assert soup.evolve(rule, 6) == soup.evolve(name, 6) == soup.evolve(pickle.loads(pickle.dumps(rule)), 6)


def test_a_world_of_bools_widens_for_a_rule_that_has_more_states():
    assert soup.evolve("345/2/4", 3).dtype == np.uint8
    assert soup.evolve(tl.declared(lambda state, around: 2 * (state != 0), 3)).total() == 2 * soup.population


def test_where_takes_a_function_or_the_live_cells_of_anything():
    left = np.indices((16, 24))[1] < 12
    expected = np.where(left, soup.evolve(life), soup)
    for places in [lambda cell: cell[0] < 12, left, tl.World(soup.topology, left)]:
        assert np.array_equal(soup.evolve(tl.where(places, life, "B/S012345678")), expected)
    assert soup.evolve(tl.where(tl.soup(0.4, 2), "B/S", "B012345678/S")) == soup.mapped(lambda alive: not alive)


def test_now_and_cell_go_by_name():
    def after(rule):
        return tl.World(tl.torus(4), dtype=int).renumbered(10).evolve(rule).to_array().tolist()

    assert after(lambda cell, state, around: cell[0]) == [0, 1, 2, 3]
    assert after(lambda state, around, *, now, cell: now.generation + cell[0]) == [10, 11, 12, 13]
    assert after(lambda state, around, rate=3, now=None: now.phase(4) * rate) == [6] * 4
    assert after(lambda cell, around: cell + 1) == [1] * 4
    with pytest.raises(TypeError, match=r"takes \(state, around\)"):
        after(lambda state, around, time: 0)


def test_draws_are_those_of_the_bundled_rules():
    def sluggish(alive, around, now):
        return life(alive, around) if now.chance(0.5) else alive

    assert soup.evolve(sluggish, 9, seed=7) == soup.evolve("asynchronous(B3/S23,0.5,7)", 9) != soup.evolve(sluggish, 9)
    dice = tl.World(tl.torus(6000), dtype=int).evolve(lambda state, around, now: 6 * now.pick(2) + now.pick(6))
    assert dice.histogram()[:12] == pytest.approx(500, abs=100)


def test_what_a_function_captures_may_change_between_calls():
    threshold = 0

    def crowded(alive, around):
        return around.live > threshold

    for threshold in (2, 4, 2, 3):
        assert soup.evolve(crowded) == soup.evolve(tl.life_like(range(threshold + 1, 9), range(threshold + 1, 9)))


LIMIT = 0


def test_so_may_a_global_a_default_a_list_or_the_code_itself():
    global LIMIT
    limits = [0]
    rules = [
        lambda alive, around: any(around.live > LIMIT for _ in "once"),
        lambda alive, around: around.live > limits[0],
        lambda alive, around, limit=0: around.live > limit,
        lambda alive, around: around.live > __import__(__name__).LIMIT,
        lambda alive, around: False,
    ]
    for LIMIT in (2, 2, 4, 3):
        limits[0] = LIMIT
        rules[2].__defaults__ = (LIMIT,)
        rules[4].__code__ = eval(f"lambda alive, around: around.live > {LIMIT}").__code__
        expected = soup.evolve(tl.life_like(range(LIMIT + 1, 9), range(LIMIT + 1, 9)))
        assert [soup.evolve(rule) for rule in rules] == [expected] * 5


def coin():
    return random.random() < 0.5


GENERATOR = np.random.default_rng(1)
SETTINGS = {"generator": random.Random(1)}


class Model:
    def is_unlucky(self):
        return GENERATOR.random() < 1e-9

    def rule(self, state, around):
        return self.is_unlucky()


@pytest.mark.parametrize("dtype", [bool, int])
@pytest.mark.parametrize(
    "rule",
    [
        lambda state, around: coin(),
        lambda state, around: random.random() < 1e-9,
        lambda state, around: GENERATOR.random() < 1e-9,
        lambda state, around, cell: np.random.rand() < 1e-9,
        lambda state, around: SETTINGS["generator"].random() < 1e-9,
        lambda state, around: Model().is_unlucky(),
        Model().rule,
    ],
)
def test_a_function_that_draws_for_itself_is_refused(dtype, rule):
    random.seed(1)
    with pytest.raises(tl.InputError, match=r"now\.chance"):
        soup.astype(dtype).evolve(rule, 5)


@pytest.mark.parametrize(
    ("dtype", "result", "cause"),
    [
        (bool, 2, "dtype=int"),
        (int, 0.5, "dtype=float"),
        ("u1", -1, "from 0 to 255"),
        (int, 2**63, "whole"),
        (int, None, "None"),
    ],
)
def test_a_result_that_is_no_state_is_refused(dtype, result, cause):
    with pytest.raises(tl.Error, match=cause):
        soup.astype(dtype).evolve(lambda state, around: result)


def test_a_function_cannot_hide_a_question_from_the_library():
    def guarded(alive, around):
        try:
            return around.size < 8
        except Exception:
            return False

    line = tl.World(lambda i: (i - 1, i + 1), {0})
    assert line.evolve(guarded)(1000)
    assert not tl.World(tl.infinite(2), tl.picture(GLIDER)).evolve(guarded).population


@pytest.mark.parametrize("dtype", [bool, float])
def test_around_is_not_taken_for_a_count(dtype):
    with pytest.raises(tl.InputTypeError, match=r"around\.live"):
        soup.astype(dtype).evolve(lambda alive, n: n == 3)


def test_around_takes_a_slice_and_loose_coordinates():
    assert soup.evolve(lambda _, around: any(around[:2])) == soup.evolve(lambda _, around: around[0] or around[1])
    assert soup.evolve(lambda _, around: around.at(-1, 0)) == soup.moved((1, 0))
    with pytest.raises(tl.InputError, match="one of a list"):
        soup.evolve(lambda _, around, now: now.pick([True, False]))

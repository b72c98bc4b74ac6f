import pytest
from hypothesis import given
from hypothesis import strategies as st
from models import life

import topolife as tl
from topolife import testing

torus = tl.torus((6, 4))


def test_laws():
    one_way = tl.finite(range(5), lambda i: [i + 1])
    report = testing.check_laws(one_way)
    assert not report
    assert report.breaks("mutual_links")
    assert "failure (nothing_dropped)" in repr(report)
    assert testing.check_laws(one_way, allow=["mutual_links", "nothing_dropped"])
    assert not testing.check_laws(tl.torus(1), require=["no_self_links"])
    assert testing.check_laws(lambda i: (i - 1, i + 1), start=0, sample=50).cells_checked == 50


@pytest.mark.parametrize("space", [torus, tl.infinite(2), tl.geodesic(1), tl.Space(lambda i: (i - 1, i + 1), origin=0)])
@pytest.mark.parametrize("options", [{}, {"rule": life}, {"states": 3, "with_chance": True}])
def test_the_ready_properties_hold(space, options):
    for holds in (testing.engines_agree, testing.steps_compose, testing.influence_is_local):
        assert holds(space, trials=6, **options)


def test_symmetries_and_covers():
    assert testing.commutes_with(torus, lambda cell: (5 - cell[0], cell[1]), trials=10)
    assert testing.covers(tl.infinite(2), torus, lambda cell: (cell[0] % 6, cell[1] % 4), trials=10)
    assert testing.engines_agree(torus, rule=lambda u, around: around.sum() / 3, states=[0.5, -2.0], trials=5)


def test_a_property_that_fails_shows_a_small_world():
    line = tl.box(4)
    verdict = testing.commutes_with(line, lambda cell: (3 - cell[0],), rule=lambda state, around: around.at(1))
    assert not verdict
    assert repr(verdict).count("True") == 2
    assert not testing.covers(tl.infinite(1), line, lambda cell: (cell[0] % 4,), rule="B1/S")
    assert not testing.influence_is_local(line, rule=lambda u, around: u * 0 + u.sum(), states=[1.0])


@given(testing.worlds_on(torus, st.floats(-1, 1)), testing.cells_on(torus), testing.points(2, reach=3))
def test_the_strategies_fit_their_topology(world, cell, by):
    assert world.moved(by)(((cell[0] + by[0]) % 6, (cell[1] + by[1]) % 4)) == world(cell)

import collections

import pytest
from models import life

import topolife as tl


def plane(cell):
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def test_a_world_settles_into_objects():
    ash = tl.settle(tl.open_named("r-pentomino").world, life)
    assert (ash.generation, len(ash.objects), sum(one.moves for one in ash.objects)) == (1103, 25, 6)
    ship = next(one for one in ash.objects if one.moves)
    assert ship.world.evolve(life, ship.period) == ship.world.moved(ship.shift)
    assert [one.code for one in tl.objects(ship.world)] == ["xq4_153"]
    assert tl.settle(tl.open_named("acorn").world, generations=100) is None


def test_a_census_reports_each_soup_and_its_progress():
    total, done = collections.Counter(), []
    found = tl.census(
        tl.infinite(2), life, soups=40, seed=5, each=lambda _, left: total.update(left), progress=done.append
    )
    assert found.counts() == total == tl.census("infinite:2d", soups=40, seed=5, threads=1).counts()
    assert sum(done) == found.soups == 40
    rare = found.kinds[-1]
    assert rare.example.code in [one.code for one in tl.settle(tl.soup_of(tl.infinite(2), rare.seed)).objects]


def test_a_census_may_call_python_from_all_its_threads():
    space = tl.Space(lambda cell: [(x % 7, y % 7) for x, y in plane(cell)], origin=(0, 0))
    rule = tl.where(lambda cell: True, life, life)
    results = [tl.census(space, rule, soups=70, side=4, generations=200, threads=n).counts() for n in (0, 1)]
    assert results[0] == results[1] != {}


def test_an_exception_ends_a_census():
    with pytest.raises(ZeroDivisionError):
        tl.census(tl.Space(lambda cell: plane(cell) if cell[0] < 12 else 1 / 0, origin=(0, 0)), soups=10**9)
    with pytest.raises(ZeroDivisionError):
        tl.census(tl.infinite(2), soups=10**9, progress=lambda done: 1 / 0)


def test_cycles_of_soups():
    space = tl.torus((8, 8))
    assert tl.cycles_of_soups(space, life, soups=9) == [tl.soup_of(space, seed).find_cycle(life) for seed in range(9)]


def test_a_soup_may_have_a_symmetry():
    cells = set(tl.soup_of(tl.infinite(2), symmetry="C2_1").live_cells())
    assert cells == {(-x, -y) for x, y in cells}
    with pytest.raises(tl.InputTypeError, match="no option 'symetry'"):
        tl.census(tl.infinite(2), symetry="C2_1")


def test_a_soup_may_be_the_same_under_any_maps_of_cells():
    def turn(cell):
        return (-cell[1], cell[0])

    cells = set(tl.soup_of(tl.infinite(2), invariant_under=[turn]).live_cells())
    assert len(cells) > 300
    assert cells == set(map(turn, cells))
    found = tl.census(tl.infinite(2), soups=5, side=6, invariant_under=[turn])
    assert found.counts().get("xq4_153", 0) % 4 == 0
    with pytest.raises(tl.InputTypeError, match="list of functions"):
        tl.soup_of(tl.infinite(2), invariant_under=turn)
    with pytest.raises(ZeroDivisionError):
        tl.census(tl.infinite(2), soups=40, invariant_under=[lambda cell: 1 / 0])

import numpy as np
import pytest
from models import GLIDER, life, step_torus

import topolife as tl

BOARD = np.random.default_rng(1).random((12, 20)) < 0.4
TYPES = [bool, "u1", "i1", "u2", ">i2", "i4", "u4", "i8", "u8", "f4", ">f8"]


@pytest.mark.parametrize("dtype", TYPES)
def test_an_array_comes_back_as_it_went_in(dtype):
    layouts = [BOARD, np.asfortranarray(BOARD), BOARD[::-1, ::-1], np.broadcast_to(BOARD[0], BOARD.shape)]
    for layout in [one.astype(dtype) for one in layouts] + [np.repeat(BOARD.astype(dtype), 2, 1)[:, ::2]]:
        world = tl.World(tl.torus((20, 12)), layout)
        assert world.dtype == layout.dtype.newbyteorder("=") == np.asarray(world).dtype
        assert np.array_equal(world, layout)
        assert world((7, 3)) == layout[3, 7]


@pytest.mark.parametrize("dtype", TYPES[:-2])
@pytest.mark.parametrize("rule", [life, "B3/S23", tl.conway])
def test_life_is_numpys_in_every_type(dtype, rule):
    later = tl.World(tl.torus((20, 12)), BOARD.astype(dtype)).evolve(rule, 2)
    assert np.array_equal(later, step_torus(step_torus(BOARD)))
    assert later.dtype == np.dtype(dtype).newbyteorder("=")


def test_a_world_shares_nothing_with_its_arrays():
    board = np.arange(6.0).reshape(2, 3)
    world = tl.World(tl.box((3, 2)), board)
    board[:] = 0
    np.asarray(world)[:] = 0
    assert world.total() == 15


def test_integers_keep_their_whole_range():
    row = np.array([-(2**63), -1, 0, 256, 2**63 - 1])
    assert tl.World(tl.box(5), row).evolve(lambda state, around: around.at(1)).to_array().tolist() == [*row[1:], 0]


@pytest.mark.parametrize(
    ("array", "options", "cause"),
    [
        (BOARD.T, {}, "may need transposing"),
        (BOARD.ravel(), {}, r"shape \(240,\)"),
        (BOARD * 1j, {}, "complex"),
        (BOARD.astype(object), {}, "object"),
        (BOARD * 2, {"dtype": bool}, "only False and True"),
        (BOARD * 0.5, {"dtype": int}, "0.5"),
        (BOARD * np.nan, {"dtype": int}, "nan"),
        (BOARD * 300, {"dtype": "u1"}, "from 0 to 255"),
        (BOARD * np.uint64(2**63), {}, "9223372036854775808"),
        (np.ma.masked_equal(BOARD, True), {}, "masked"),
        (BOARD, {"corner": (1, 0)}, "off the lattice"),
        (BOARD.tolist(), {}, "np.array"),
    ],
)
def test_an_array_that_does_not_fit_says_why(array, options, cause):
    with pytest.raises(tl.InputError, match=cause):
        tl.World(tl.torus((20, 12)), array, **options)


def test_a_list_of_states_is_not_taken_for_cells():
    with pytest.raises(tl.InputError, match="could be live cells or states"):
        tl.World(tl.torus(4), [0, 1, 1, 0])


def test_an_endless_lattice_gives_the_box_round_its_life():
    glider = tl.World(tl.infinite(2), np.array([[mark == "*" for mark in row] for row in GLIDER]), corner=(5, -2))
    assert glider == tl.World(tl.infinite(2), tl.picture(GLIDER, corner=(5, -2)))
    assert np.array_equal(glider.evolve(life, 400), glider)
    assert glider.to_array(((6, -2), (6, 1))).tolist() == [[True], [False], [True], [False]]
    assert np.asarray(tl.World(tl.torus((4, None)), {(1, 7)})).tolist() == [[False, True, False, False]]
    assert np.asarray(tl.World(tl.infinite(2))).shape == (0, 0)
    with pytest.raises(tl.LimitError, match="window"):
        np.asarray(tl.World(tl.infinite(2), {(0, 0), (10**9, 10**9)}))

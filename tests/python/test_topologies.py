import collections
import dataclasses
import enum
import fractions
import os
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from models import GLIDER, life, step_cells

import topolife as tl
from topolife.testing import check_laws, same_topology

Place = collections.namedtuple("Place", "x y")
Colour = enum.Enum("Colour", "RED GREEN")


@dataclasses.dataclass(frozen=True)
class Room:
    number: int


def parity(alive, around):
    return around.live % 2


@pytest.mark.parametrize(
    ("space", "cells", "degree"),
    [
        (tl.box((4, 3, 2)), 24, 7),
        (tl.torus(7, tl.moore(2)), 7, 4),
        (tl.cylinder((6, 4), tl.von_neumann), 24, 3),
        (tl.moebius((6, 4)), 24, 5),
        (tl.klein((6, 4), tl.circular(1)), 24, 8),
        (tl.boy((6, 4)), 24, 8),
        (tl.sphere(5), 25, 8),
        (tl.shifted_torus((6, 4), (2, 0), tl.hexagonal), 24, 6),
        (tl.grid([tl.Axis("wrapped", 6, flips=[1]), tl.Axis("open", 4, origin=-2)]), 24, 5),
        (tl.torus((6, 4), tl.triangular), 24, 12),
        (tl.torus((8, 8), tl.offsets([(1, 2), (-1, -2)])), 64, 2),
        (tl.torus((4, 4), tl.periodic((2, 1), lambda c: [(c[0] + 1 - 2 * (c[0] % 2), c[1])])), 16, 1),
        (tl.geodesic(1), 12, 5),
        (tl.penrose(0), 5, 2),
        (tl.mesh([(0, 0), (1, 0), (0, 1), (1, 1)], [(0, 1, 2), (1, 3, 2)]), 2, 1),
        (tl.parse_topology("torus:6x4", "hex"), 24, 6),
        (tl.strong_product(tl.torus(5), tl.torus(4)), 20, 8),
        (tl.restricted(tl.infinite(2), ((0, 0), (2, 3))), 12, 3),
        (tl.restricted(tl.torus((4, 4)), lambda cell: cell[0] != 1), 12, 5),
        (tl.within(tl.torus(9), 3), 9, 6),
        (tl.with_links(tl.torus(9), [(0, 4)]), 9, 3),
        (tl.graph([("a", "b")], nodes=["c"]), 3, 0),
        (tl.graph({1: [2], 2: [1]}), 2, 1),
    ],
)
def test_each_topology_is_sound_and_runs(space, cells, degree):
    assert (len(space), len(space(space.cells()[0]))) == (cells, degree)
    assert check_laws(space)
    start = tl.World(space, tl.soup(0.5, 1))
    assert start.evolve(parity).to_dict() == step_cells(space, start.to_dict(), parity)
    assert np.asarray(start).ravel().tolist() == [start(cell) for cell in space]


def test_a_product_of_rings_is_a_torus():
    pairs = tl.product(nx.cycle_graph(5), nx.cycle_graph(4))
    assert same_topology(pairs, tl.torus((5, 4), tl.von_neumann))
    assert not same_topology(pairs, tl.box((5, 4), tl.von_neumann))


def test_a_quotient_adds_weights():
    folded = tl.quotient(tl.infinite(1), lambda cell: (abs(cell[0]),))
    assert (folded((0,)), folded.weights((0,))) == ([(1,)], [2])


def test_weights():
    assert tl.weighted(tl.von_neumann, lambda to: to[0] + 2, dimensions=1).links() == [((-1,), 1), ((1,), 3)]
    assert tl.kernel([[0, 0, 0.5], [0, 2, 0], [0, 0, 0]]).links() == [((1, -1), 0.5), ((0, 0), 2)]
    assert tl.weighted(nx.path_graph(3), lambda cell, other: other + 1).weights(1) == [1, 3]
    line = tl.Space(lambda i: {i - 1: 1, i + 1: 10}, weighted=True)
    assert tl.World(line, {0: 1}).evolve(lambda state, around: around.sum()).to_dict() == {-1: 10, 1: 1}


NODES = [0, 2**70, -1.5, "a", "\udcff", b"a", (), (1,), (1, 2), ((1, 2), "b"), Place(5, 6), frozenset("ab")]
NODES += [Colour.RED, Room(3), fractions.Fraction(1, 3), 7.0, True]


def test_a_graph_may_have_any_nodes():
    network = nx.cycle_graph(NODES)
    space = tl.graph(network)
    assert [(cell, type(cell)) for cell in space] == [(node, type(node)) for node in NODES]
    for node in NODES:
        assert set(tl.World(space, {node}).evolve(parity).live_cells()) == set(network[node])
    assert (7 in space, (5, 6) in space, np.int8(0) in space, Room(3) in space, Room(4) in space) == (1, 1, 1, 1, 0)


def test_a_function_is_given_cells_as_it_gave_them():
    def beside(place):
        return [Place(place.x + dx, place.y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]

    start = tl.World(beside, {Place(*cell) for cell in tl.picture(GLIDER)})
    assert start.evolve(life, 8) == start.moved((2, 2))


def test_cells_may_change_their_kind_on_the_way():
    def tree(path):
        return [(*path, 0), (*path, 1), *([path[:-1]] if path else [])]

    def doubling(n):
        return [2 * n, *([n // 2] if n > 1 else [])]

    for function, origin, steps in [(tree, (), 6), (doubling, 1, 70)]:
        states = {origin: True}
        for _ in range(steps):
            states = step_cells(tl.Space(function), states, parity)
        assert tl.World(function, {origin}).evolve(parity, steps).to_dict() == states


def test_a_soup_of_any_nodes_is_the_same_in_every_process():
    code = "import topolife as tl; print(tl.World({('a', str(n)): [] for n in range(64)}, tl.soup()).live_cells())"
    outputs = [
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": s}) for s in "12"
    ]
    assert outputs[0] == outputs[1] != b"[]\n"


def test_networkx_weights_are_read_on_request():
    network = nx.MultiDiGraph([(0, 1, {"cost": 2}), (0, 1, {"cost": 0.5}), (1, 2, {"cost": 4})])
    assert [tl.graph(network).weights(cell) for cell in network] == [[1], [1], []]
    links = tl.graph(network, weight="cost").links()
    assert [part.tolist() for part in links] == [[0, 1, 2, 2], [1, 2], [2.5, 4]]
    with pytest.raises(tl.InputError, match=r"has no 'weight'; it has \['cost'\]"):
        tl.graph(network, weight="weight")


def test_the_edges_of_a_graph_are_edges():
    assert tl.graph(nx.path_graph(3).edges).cells() == [0, 1, 2]


def test_the_weights_in_a_dict_are_not_dropped():
    roads = {"a": {"b": 2.5}, "b": {"a": 2.5}}
    with pytest.raises(tl.InputError, match="weighted=True"):
        tl.graph(roads)
    assert tl.finite(roads, tl.Space(roads.get, weighted=True)).weights("a") == [2.5]


def test_a_series_goes_by_its_labels():
    assert tl.World(nx.path_graph(3), pd.Series({2: 7, 0: 5, 1: 0})).to_dict() == {0: 5, 2: 7}


def test_the_cells_of_a_vast_lattice_are_not_listed():
    with pytest.raises(tl.LimitError, match="budget"):
        tl.torus((10**6, 10**6)).cells()

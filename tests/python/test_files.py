import itertools
import pickle
import re

import numpy as np
import pytest
from models import life

import topolife as tl

gun = tl.open_named("gun")


@pytest.mark.parametrize("name", ["a.rle", "a.mc.gz", "\u00e9\udcff.coords"])
def test_a_saved_world_resumes(tmp_path, name):
    later = gun.world.evolve(life, 77)
    tl.save_file(tmp_path / name, tl.Document(later, "B36/S23", name="caf\u00e9", comments=["two", "lines"]))
    opened = tl.open_file(tmp_path / name)
    assert (opened.world, opened.world.generation, opened.world.dtype) == (later, 77, bool)
    assert (opened.rule.name, opened.name, opened.comments) == ("B36/S23", "caf\u00e9", ("two", "lines"))


def test_text_and_overrides():
    opened = tl.parse_document(tl.write_document(gun), topology="torus:50x20", rule="345/2/4")
    assert (opened.world.population, opened.world.dtype, len(opened.world.topology)) == (36, np.uint8, 1000)
    assert tl.notation_of(*tl.parse_setting(rule="B2/S34H:T30,20"))[2] == "B2/S34H"
    assert tl.parse_display("*.\n.*").live_cells() == [(0, 0), (1, 1)]
    assert all(tl.open_named(entry.name).world.population for entry in tl.named_patterns())


def test_a_world_on_a_function_is_saved_by_its_cells(tmp_path):
    for space in [tl.Space(lambda i: [i + 1], origin=0), tl.graph([(0, "hub"), ("hub", (1, 2))])]:
        world = tl.World(space, space.cells_near([0], 2))
        tl.save_file(tmp_path / "cells.coords", world)
        assert tl.open_cells(tmp_path / "cells.coords", space) == world


def test_numbers_are_saved_for_numpy(tmp_path):
    field = np.linspace(0, 1, 6, dtype="f4").reshape(2, 3)
    tl.save_file(tmp_path / "a.npy", tl.World(tl.box((3, 2)), field))
    assert np.array_equal(np.load(tmp_path / "a.npy"), field)


def test_a_rule_file_outlives_its_path(tmp_path):
    table = tmp_path / "trail.rule"
    table.write_text("n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n000011\n100002\n100022\n")
    rule = tl.read_rule(table)
    start = tl.World(tl.infinite(2, rule.neighbours), {(0, 0)})
    assert start.evolve(table, 9).count(2) == 9
    kept = pickle.dumps((rule, start))
    table.unlink()
    rule, start = pickle.loads(kept)
    assert start.evolve(rule, 9).count(2) == 9


def test_graphs_and_meshes(tmp_path):
    (tmp_path / "a.csv").write_text("when,source,target,weight\n1,a,b,2\n2,b,c,0.5\n")
    assert tl.read_graph(tmp_path / "a.csv", columns=("source", 3), weights=True).weights("b") == [2, 0.5]
    (tmp_path / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\nf 2 4 3\n")
    faces = pickle.loads(pickle.dumps(tl.read_mesh(tmp_path / "a.obj")))
    assert (faces(0), faces.outline(1)[0]) == ([1], (1, 0, 0))


def test_a_warning_points_at_the_caller():
    with pytest.warns(tl.FileWarning) as caught:
        tl.parse_document("x = 3, y = 1, rule = B3/S23:P2,2\n3o!")
    assert caught[0].filename == __file__


def test_errors_are_pythons_own_kinds(tmp_path):
    for work, kind in [
        (lambda: tl.open_file(tmp_path / "none.rle"), FileNotFoundError),
        (lambda: tl.read_graph(tmp_path), IsADirectoryError),
        (lambda: tl.save_picture(tmp_path / "none/a.png", gun.world), FileNotFoundError),
        (lambda: tl.parse_document("x = 3, y = 1\n3?!"), ValueError),
        (lambda: tl.parse_rule("B9/S\x1b"), ValueError),
    ]:
        with pytest.raises(kind) as caught:
            work()
        assert isinstance(caught.value, tl.Error)
        assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_pictures(tmp_path):
    run = list(itertools.islice(gun.world.generations(life, 30), 3))
    tl.save_picture(tmp_path / "a.csv", run)
    assert (tmp_path / "a.csv").read_text().split() == ["generation,population", "0,36", "30,41", "60,46"]
    assert b"#ff8800" in tl.render(gun.world, "svg", palette=[(0, 0, 0), "#ff8800"])
    assert re.fullmatch(r'<img .*src="data:image/gif;base64,R0lGOD.*">', gun.world.animation(life, 3)._repr_html_())
    assert tl.World(tl.geodesic(2), lambda cell: cell / 2)._repr_png_().startswith(b"\x89PNG")
    assert tl.World(tl.infinite(2), tl.soup())._repr_png_() is None
    with pytest.raises(tl.InputError, match="islice"):
        tl.animation(gun.world.generations(life))


def test_nodes_that_are_written_alike_are_not_mixed_up(tmp_path):
    twins = tl.graph([(1, "1")])
    tl.save_file(tmp_path / "twins.coords", tl.World(twins, {"1"}))
    with pytest.raises(tl.InputError, match="several"):
        tl.open_cells(tmp_path / "twins.coords", twins)

import contextlib
import doctest
import inspect
import io
import pathlib
import re

import pytest

import topolife as tl
import topolife.testing

ROOT = pathlib.Path(__file__).parents[2]
PUBLIC = {name: getattr(module, name) for module in (tl, tl.testing) for name in module.__all__}


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_each_example_runs_and_prints_what_is_shown(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    names = {"__name__": "example"}
    for code, shown in examples:
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(code, names)
        assert printed.getvalue() == shown
    for name, test in names.items():
        if name.startswith("test_"):
            test()


def test_the_docstring_runs():
    assert doctest.testmod(tl) == (0, 3)


def test_each_public_name_is_in_the_manual_and_has_a_docstring():
    page = (ROOT / "docs/python.md").read_text()
    members = {name: member for kind in (tl.World, tl.Space) for name, member in vars(kind).items() if name[0] != "_"}
    for name, thing in (PUBLIC | members).items():
        assert re.search(rf"[`.]{name}\b", page), name
        assert inspect.getdoc(thing), name

"""Patterns, rules, graphs and meshes from files. Whatever is odd in one comes as a `FileWarning`."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypedDict

from typing_extensions import Unpack

from . import _checks, _native, _states
from ._checks import Path
from ._errors import InputError, InputTypeError, warn_of
from ._recipes import Recipe
from ._rule import BundledRule, RuleLike, by_default, parse_rule, prepare
from ._space import Space, Topology, as_space
from ._stencils import Across, Stencil, is_across_corners
from ._world import World
from .topologies import infinite

__all__ = [
    "Document", "Entry", "named_neighbours", "named_patterns", "named_rules", "named_topologies", "notation_of",
    "open_cells", "open_file", "open_named", "parse_display", "parse_document", "parse_setting", "read_graph",
    "read_mesh", "read_rule", "rule_families", "save_file", "write_document",
]  # fmt: skip


@dataclasses.dataclass(frozen=True)
class Document:
    """What a pattern file holds."""

    world: World
    rule: RuleLike
    name: str = ""
    author: str = ""
    comments: Sequence[str] = ()


class Reading(TypedDict, total=False):
    topology: str
    neighbours: str
    rule: Path
    read_as: str
    rule_folders: Iterable[Path]
    opens_named_files: bool


def _words(topology: str, neighbours: str, rule: Path) -> list[str]:
    return [_checks.text("the topology", topology), _checks.text("the neighbours", neighbours), _checks.path(rule)]


def _folders(given: Iterable[Path]) -> list[str]:
    return [_checks.path(folder) for folder in _checks.items("rule_folders", given)]


def _open(
    opener: Callable[..., Any],
    source: object,
    *,
    topology: str = "",
    neighbours: str = "",
    rule: Path = "",
    read_as: str = "",
    rule_folders: Iterable[Path] = (),
    opens_named_files: bool = True,
) -> Document:
    options = (_checks.text("read_as", read_as), _folders(rule_folders), bool(opens_named_files))
    cells, native_rule, name, author, comments, warnings = opener(source, _words(topology, neighbours, rule), *options)
    warn_of(warnings, 2)
    space, own_rule = _setting(cells.topology(), native_rule)
    dtype = _states.BOOL if native_rule.states_on(space._native) == 2 else _states.BYTE
    return Document(
        World._of(space, cells.converted(_states.number_of(dtype)), dtype), own_rule, name, author, tuple(comments)
    )


class _SettingText:
    """It is pickled as a file with no cells, which says all of a topology and a rule, even that of a rule table."""

    def __init__(self, space: _native.Space, rule: _native.Rule) -> None:
        self._space = space
        self._rule = rule

    def __reduce__(self) -> tuple[Any, ...]:
        empty = _native.empty_world(self._space, _states.number_of(_states.BYTE))
        return bytes, (_native.write_document(empty, self._rule, ("", "", ()), "coords"),)


def _space_in(text: bytes) -> Space:
    return parse_document(text).world.topology


def _rule_in(text: bytes) -> RuleLike:
    return parse_document(text).rule


def _setting(native_space: _native.Space, native_rule: _native.Rule) -> tuple[Space, BundledRule]:
    space, rule = Space._of(native_space), BundledRule(native_rule)
    if space.dimensions or not space.is_finite:
        text = _SettingText(native_space, native_rule)
        space._recipe, rule._recipe = Recipe(_space_in, (text,)), Recipe(_rule_in, (text,))
    else:  # It may be from a file, which could change.
        rule._recipe = Recipe(parse_rule, (rule.name,)) if rule.name else by_default._recipe
    return space, rule


def open_file(file: Path, **options: Unpack[Reading]) -> Document:
    """A pattern file of any known format, gzipped or not.

    Args:
        file: Its path.
        **options: `topology`, `neighbours` and `rule` are strings that win over what the file says. `read_as` settles
            a file that could be two things. Rule tables are also looked for in `rule_folders`. Without
            `opens_named_files`, no table, graph or mesh is opened for being named in it.
    """
    return _open(_native.open_file, _checks.path(file), **options)


def open_named(name: str, **options: Unpack[Reading]) -> Document:
    """A classic pattern, such as "glider" or "gun", with its rule. The options are those of `open_file`."""
    return _open(_native.open_named, _checks.text("the name", name), **options)


def parse_document(text: str | bytes, **options: Unpack[Reading]) -> Document:
    """The same as `open_file`, from what a file holds: `parse_document("bo$2bo$3o!")`."""
    data = text if isinstance(text, bytes) else _checks.text("the text", text).encode(errors="surrogateescape")
    return _open(_native.parse_document, data, **options)


def open_cells(file: Path, topology: Topology) -> World:
    """Just a file's cells and generation, on a topology of your own. Its states are `uint8`."""
    space = as_space(topology)
    return World._of(space, _native.open_cells(_checks.path(file), space._native), _states.BYTE)


def parse_display(text: str) -> World:
    """The box that `display` would draw as this text."""
    native = _native.parse_display(_checks.text("the text", text))
    return World._of(_setting(native.topology(), by_default._native)[0], native, _states.BOOL)


def _contents(given: World | Document, rule: RuleLike | None) -> tuple[_native.World, _native.Rule, Any]:
    if isinstance(given, World):
        given = Document(given, rule if rule is not None else lambda state, around: state)
    if not isinstance(given, Document) or not isinstance(given.world, World):
        raise InputTypeError(f"what is saved is a World or a Document, and not {_checks.shown(given)}")
    world = given.world
    native = prepare(given.rule if rule is None else rule, world.topology, world.dtype).native
    if native is None or world.dtype.kind == "f":
        raise InputError("a pattern file holds states from 0 to 255; save real numbers as .npy, with no rule")
    comments = [_checks.text("a comment", line) for line in _checks.items("the comments", given.comments)]
    return (
        world._native,
        native,
        (_checks.text("a name", given.name), _checks.text("an author", given.author), comments),
    )


def save_file(
    file: Path, contents: World | Document, rule: RuleLike | None = None, *, format: str | None = None
) -> None:
    """Saves a world so that `open_file` resumes it. What was in the file is replaced whole or not at all.

    Args:
        file: Its extension gives the format, and ".gz" after that gzips it.
        contents: A world, or a document with its name and comments.
        rule: That of the world. A function has no name, and so is not saved.
        format: In place of the extension's: "rle", "rle3", "cells", "macrocell", "coords", "text" or "npy".
    """
    name = None if format is None else _checks.text("the format", format)
    if isinstance(contents, World) and rule is None:
        _native.save_world(_checks.path(file), contents._native, name)
    else:
        warn_of(_native.save_document(_checks.path(file), *_contents(contents, rule), name))


def write_document(contents: World | Document, format: str = "rle", *, rule: RuleLike | None = None) -> bytes:
    """What `save_file` would put in a file."""
    return _native.write_document(*_contents(contents, rule), _checks.text("the format", format))


def parse_setting(
    topology: str = "", neighbours: str = "", rule: Path = "", *, rule_folders: Iterable[Path] = ()
) -> tuple[Space, BundledRule]:
    """A topology and a rule from words that are read together, since "B2/S34H:T30,20" speaks for all three."""
    native_space, native_rule, warnings = _native.parse_setting(
        _words(topology, neighbours, rule), "", _folders(rule_folders)
    )
    warn_of(warnings)
    return _setting(native_space, native_rule)


def notation_of(topology: Topology, rule: RuleLike = by_default) -> tuple[str, str, str]:
    """The words that `parse_setting` takes for these. What has no name, or is implied, is left empty."""
    space = as_space(topology)
    native = prepare(rule, space, _states.BYTE).native or by_default._native
    words: tuple[str, str, str] = _native.notation_of(space._native, native)
    return words


def _neighbours_of(rule: BundledRule) -> Stencil | None:
    return rule.neighbours


def _table(native: _native.Rule, native_stencil: _native.Stencil) -> BundledRule:
    neighbours = Stencil(native_stencil)
    rule = BundledRule(native, neighbours)
    lattice = infinite(native_stencil.dimensions() or 2, neighbours)
    rule._recipe = Recipe(_table_in, (_SettingText(lattice._native, native),))
    neighbours._recipe = Recipe(_neighbours_of, (rule,))
    return rule


def _table_in(text: bytes) -> BundledRule:
    cells, native, *_ = _native.parse_document(text, ["", "", ""], "", [], False)
    return _table(native, cells.topology().stencil())


def read_rule(file: Path) -> BundledRule:
    """One of Golly's rule files. Make the topology with its `neighbours`."""
    return _table(*_native.read_rule(_checks.path(file)))


def read_graph(
    file: Path,
    *,
    directed: bool = False,
    weights: bool = False,
    format: str = "automatic",
    columns: tuple[str | int, str | int] | None = None,
) -> Space:
    """A graph in any of the common formats. Its nodes are their labels, as strings.

    Args:
        file: Its path.
        directed: The edge (a, b) makes b a neighbour of a, and not the reverse.
        weights: The file's weights are read, and every edge must have one.
        format: For a bare table: "edge_list", "edge_table", "adjacency_list", "matrix", "multiline_list" or "metis".
        columns: Those of a table that hold an edge's ends: each a name in the header, or a number from 1.
    """
    formats = ("automatic", "edge_list", "edge_table", "adjacency_list", "matrix", "multiline_list", "metis")
    ends = None if columns is None else [str(column) for column in _checks.items("the columns", columns)]
    if ends is not None and len(ends) != 2:
        raise InputError(f"an edge has two columns, not {len(ends)}")
    pair = ends and (ends[0], ends[1])
    number = _checks.choice("the format", format, formats)
    native, warnings = _native.read_graph(_checks.path(file), bool(directed), number, pair or None, bool(weights))
    warn_of(warnings)
    return Space._of(native)


def read_mesh(file: Path, across: Across = "edges") -> Space:
    """The faces of a file in Wavefront OBJ, OFF, PLY or STL, numbered from 0."""
    return Space._of(_native.read_mesh(_checks.path(file), is_across_corners(across)))


class Entry(NamedTuple):
    """A row of a list of names."""

    name: str
    example: str
    summary: str


def named_patterns() -> list[Entry]:
    """What `open_named` takes. Each one's example is its rule."""
    return [Entry(*row) for row in _native.named_patterns()]


def named_rules() -> list[Entry]:
    """The common names that stand for rule strings."""
    return [Entry(*row) for row in _native.named_rules()]


def rule_families() -> list[Entry]:
    """The kinds of rule string."""
    return [Entry(*row) for row in _native.rule_families()]


def named_topologies() -> list[Entry]:
    """The strings that stand for topologies."""
    return [Entry(*row) for row in _native.named_topologies()]


def named_neighbours() -> list[Entry]:
    """The strings that stand for stencils."""
    return [Entry(*row) for row in _native.named_neighbours()]

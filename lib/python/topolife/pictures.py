"""Worlds and runs as SVG, PNG, GIF and CSV."""

from __future__ import annotations

import base64
import dataclasses
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from . import _checks, _native
from ._errors import InputError, InputTypeError
from ._world import Generations, World

__all__ = ["Animation", "animation", "render", "save_picture"]

Colour: TypeAlias = str | Sequence[int]
"""Such as "#ff8800" or (255, 136, 0)."""

_FORMATS = ("svg", "png", "gif", "csv")


@dataclasses.dataclass
class _Style:
    size: int = 800
    window: _checks.Window | None = None
    palette: Sequence[Colour] = ()
    as_surface: bool = False
    turn: float = 25
    tilt: float = 35
    delay: int = 80
    counted_states: int = 0
    range: Sequence[float | None] = (None, None)
    colour_map: Sequence[Colour] = ()

    def __post_init__(self) -> None:
        self.size = _checks.integer("the size", self.size)
        self.window = None if self.window is None else _checks.window(self.window)
        self.palette = [_colour(one) for one in _checks.items("the palette", self.palette)]
        self.as_surface = bool(self.as_surface)
        self.turn = _checks.real("the turn", self.turn)
        self.tilt = _checks.real("the tilt", self.tilt)
        self.delay = _checks.integer("the delay in milliseconds", self.delay)
        self.counted_states = _checks.integer("counted_states", self.counted_states)
        ends = _checks.items("the range", self.range)
        if len(ends) != 2:
            raise InputError(f"a range is (low, high), not {_checks.shown(self.range)}")
        self.range = [None if end is None else _checks.real("an end of the range", end) for end in ends]
        self.colour_map = [_colour(one) for one in _checks.items("the colour map", self.colour_map)]


def _style(options: dict[str, Any]) -> _Style:
    _checks.component("save_picture", "pictures", "libpng and giflib (libpng-dev, libgif-dev)")
    _checks.options("a picture", options, [field.name for field in dataclasses.fields(_Style)])
    return _Style(**options)


def _colour(given: Colour) -> list[int]:
    if isinstance(given, str) and re.fullmatch("#[0-9a-fA-F]{6}", given):
        return list(bytes.fromhex(given[1:]))
    if isinstance(given, str) or len(parts := _checks.items("a colour", given)) != 3:
        raise InputError(f'a colour is "#rrggbb" or (red, green, blue), and not {_checks.shown(given)}')
    return [_checks.integer("a part of a colour", part, 0, 255) for part in parts]


def _frames(worlds: World | Iterable[World]) -> Iterator[World]:
    if isinstance(worlds, Generations):
        raise InputError("generations() has no end; take some of them with itertools.islice")
    for world in worlds if isinstance(worlds, Iterable) else [worlds]:
        if not isinstance(world, World):
            raise InputTypeError(f"a picture is of worlds, and not of {_checks.shown(world)}")
        yield world


def save_picture(file: _checks.Path, worlds: World | Iterable[World], **style: Any) -> None:
    """Saves a picture of a world or of a run. What was in the file is replaced whole or not at all.

    Args:
        file: Its extension gives the format. A GIF has a frame for each world, and a CSV a row. SVG and PNG show the
            last; but in one dimension they show them all, with time running downward.
        worlds: One, or any iterable of them that ends.
        **style: `size` in pixels; a `window`; a `palette` for states, or a `colour_map` and a `range` for numbers;
            `as_surface`, with its `turn` and `tilt` in degrees; a GIF's `delay` in milliseconds; and the
            `counted_states` of a CSV.
    """
    name = _checks.path(file)
    number = _checks.choice("a picture's extension", os.path.splitext(name)[1][1:].lower(), _FORMATS)
    look = _style(style)
    _native.save_picture(name, _frames(worlds), number, look)


def render(worlds: World | Iterable[World], format: Literal["svg", "png", "gif", "csv"] = "png", **style: Any) -> bytes:
    """What `save_picture` would put in a file."""
    look = _style(style)
    return _native.picture_bytes(_frames(worlds), _checks.choice("the format", format, _FORMATS), look)


@dataclasses.dataclass(frozen=True)
class Animation:
    """A run as a GIF, which a notebook plays."""

    gif: bytes = dataclasses.field(repr=False)

    def _repr_html_(self) -> str:
        return f'<img alt="A run of a world" src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'


def animation(worlds: Iterable[World], **style: Any) -> Animation:
    """Some worlds as the frames of a GIF, for a notebook. The options are those of `save_picture`."""
    return Animation(render(worlds, "gif", **{"size": 400, **style}))

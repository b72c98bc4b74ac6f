"""A world is pickled as its topology and its states, in whichever of three forms is small.

Pickles are kept in files, so the functions that they name here, and their arguments, must stay as they are.
"""

from __future__ import annotations

import pickle
import zlib
from typing import Any

import numpy as np

from . import _states
from ._errors import Error
from ._space import Space
from ._states import State
from ._world import World
from .files import parse_document, write_document
from .topologies import infinite


class UnpicklableError(Error, pickle.PicklingError):
    pass


def reduce_world(world: World) -> tuple[Any, ...]:
    if not world.has_population:
        raise UnpicklableError("a world with no population cannot be pickled; crop it first")
    background = world.background
    form, cells = _packed(_swapped(world, background))
    return restore_world, (world.topology, world.dtype.str, world.generation, background, form, cells)


def restore_world(space: Space, dtype: str, generation: int, background: State, form: str, cells: Any) -> World:
    if form == "array":
        world = World(space, np.frombuffer(zlib.decompress(cells), dtype).reshape(space.shape))
    elif form == "macrocell":
        world = parse_document(cells).world.onto(space).astype(dtype)
    else:
        world = World(space, cells, dtype=dtype)
    return _swapped(world, background).renumbered(generation)


def _swapped(world: World, background: State) -> World:
    """With the empty state and the background exchanged, so that doing it twice changes nothing."""
    if not background:
        return world
    return world.mapped(lambda state: 0 if state == background else state or background, world.dtype)


def _packed(world: World) -> tuple[str, Any]:
    space = world.topology
    if space.is_finite and len(space) < 100 * world.population:
        return "array", zlib.compress(world.to_array().tobytes(), 1)
    is_vast = world.population > 10_000 and space.dimensions == 2 and not space.is_finite
    if is_vast and world.dtype.kind != "f" and not world.mapped(lambda state: not 0 <= state <= 255).population:
        bare = world.astype(_states.BYTE).onto(infinite(2)).renumbered(0)
        return "macrocell", write_document(bare, "macrocell", rule="B3/S23" if world.dtype == bool else "23/3/256")
    return "cells", world.to_dict()

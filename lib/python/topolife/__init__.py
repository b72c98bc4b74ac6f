"""Conway's Game of Life in any space.

A world is a topology and the state of each cell, and a rule is a string or a plain function:

    >>> import topolife as tl
    >>> glider = tl.World(tl.klein((12, 5)), tl.picture([".*.", "..*", "***"]))
    >>> glider.evolve(lambda alive, around: around.live == 3 or (alive and around.live == 2), 1000).population
    5

All of `topologies`, `rules`, `files`, `pictures` and `search` is also here. `topolife.testing` is imported by itself.
"""

from . import _checks, _native, files, pictures, rules, search, topologies
from ._array_step import ArrayAround, ArrayMoment
from ._errors import Error, FileError, FileWarning, InputError, InputTypeError, LimitError
from ._native import Around, Moment
from ._starts import Soup, mixed_soup, picture, soup
from ._world import Cycle, Generations, World, combine, overlay, patch
from .files import *  # noqa: F403
from .pictures import *  # noqa: F403
from .rules import *  # noqa: F403
from .search import *  # noqa: F403
from .topologies import *  # noqa: F403

__all__ = [
    "Around", "ArrayAround", "ArrayMoment", "Cycle", "Error", "FileError", "FileWarning", "Generations", "InputError",
    "InputTypeError", "LimitError", "Moment", "Soup", "World", "combine", "memory_budget", "mixed_soup", "overlay",
    "patch", "picture", "set_memory_budget", "soup",
]  # fmt: skip
__all__ += files.__all__
__all__ += pictures.__all__
__all__ += rules.__all__
__all__ += search.__all__
__all__ += topologies.__all__

__version__: str = _native.version


def memory_budget() -> int:
    """The bytes that all worlds and runs together may hold. By default, three quarters of what the process may use."""
    return _native.memory_budget()


def set_memory_budget(size: int) -> None:
    """Work that would pass so many bytes raises a `LimitError` before it allocates."""
    _native.set_memory_budget(_checks.integer("the budget", size, 0, 2**64 - 1))

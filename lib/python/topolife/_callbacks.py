"""Who keeps a user's function alive.

The garbage collector cannot see into C++. If that held the function, a model whose method is the rule of its own world
would never be freed. So the native module refers to a function weakly, and each Space, Rule or World that may yet call
it *owns* it.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

Owned: TypeAlias = tuple[object, ...]


def lendable(function: Callable[..., Any]) -> Callable[..., Any]:
    """The same function, as an object that can be referred to weakly."""
    return functools.partial(function)


def together(*groups: Owned) -> Owned:
    return tuple({id(one): one for group in groups for one in group}.values())

"""Runs of a rule that has a function of real numbers. The loop is here, since each of its turns is in Python."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _checks
from ._array_step import ArrayStep
from ._errors import LimitError
from ._rule import Rule

if TYPE_CHECKING:
    from ._world import World


class ArrayRun:
    def __init__(
        self, rule: Rule, seed: int | None, engine: str, threads: int, report: Callable[[int], None] | None
    ) -> None:
        self._rule = rule
        self._options = (seed, engine, threads)
        self._report = report
        self._period = 1

    def _next(self, world: World) -> World:
        step = ArrayStep(world, *self._options)
        # If no array outlived a step, malloc would hand its pages back, and the next would have to fault them in.
        self._latest = self._rule._next_array(step)
        later = step.finish(self._latest)
        self._period = math.lcm(self._period, step.period)
        if self._report is not None:
            self._report(later.generation)
        return later

    def evolve(self, world: World, steps: int) -> World:
        for _ in range(steps):
            world = self._next(world)
        return world

    def until_still(self, world: World, limit: int) -> World:
        for _ in range(limit + 1):
            later = self._next(world)
            if later == world:
                return world
            world = later
        raise LimitError(f"the world is not still within {limit} generations")

    def find_cycle(self, start: World, limit: int) -> tuple[int, int, _checks.Point] | None:
        """By Brent's method, which finds the period within three times as many steps as the first repeat."""
        marker = world = start
        shift = None
        while shift is None:
            if world.generation - marker.generation > marker.generation - start.generation:
                marker = world
            world = self._next(world)
            if self._period == 0 or world.generation - start.generation > 3 * limit:
                return None
            if (world.generation - marker.generation) % self._period == 0:
                shift = _shift_between(marker, world)

        period = world.generation - marker.generation
        first, second = start, self.evolve(start, period)
        while _shift_between(first, second) is None and first.generation < marker.generation:
            first, second = self._next(first), self._next(second)
        return (first.generation, period, shift) if second.generation - start.generation <= limit else None


def _shift_between(earlier: World, later: World) -> _checks.Point | None:
    """How far the one must be moved, along the axes that have no ends, to be the other; None if it is not."""
    axes = earlier.topology._axes
    shift = (0,) * len(axes)
    if axes and not earlier.topology.is_finite and (before := earlier.bounds) and (after := later.bounds):
        shift = tuple(0 if length else after[0][k] - before[0][k] for k, (_, length) in enumerate(axes))
        stencil = earlier.topology._native.stencil()
        if any(distance % stencil.period(axis) for axis, distance in enumerate(shift)):
            return None
    return shift if (earlier.moved(shift) if any(shift) else earlier) == later else None

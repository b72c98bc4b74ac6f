"""One step of a function of real numbers, which is called once with arrays in place of one cell's numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from . import _checks, _native, _states
from ._errors import InputError, InputTypeError, LimitError
from ._states import Array

if TYPE_CHECKING:
    from ._world import World


class _WholeFrame:
    """The cells that the arrays have: here, all those of a finite topology."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.shape = world.topology.shape if world.topology.is_finite else ()

    def read(self, world: World) -> Array:
        return world.to_array()

    def write(self, states: Array) -> World:
        held = np.require(states, None, ["C", "A"])
        native = _native.world_from_array(self._world.topology._native, _states.number_of(held.dtype), held, None)
        return self._world._derived(native, held.dtype)

    def beyond_life(self, states: Array) -> Array:
        """Those of the cells that stand for all of empty space."""
        return states[:0]


class _WindowFrame(_WholeFrame):
    """The box on an endless lattice that life can reach, and a rim round it."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        stencil = world.topology._native.stencil()
        least, greatest = world._default_window() or ((0,) * len(world.topology._axes),) * 2
        corners = []
        self._inner = []
        for axis, (origin, length) in enumerate(world.topology._axes):
            rim = 0 if length else stencil.period(axis)
            margin = rim + stencil.reach(axis)
            corners.append((origin, origin + length - 1) if length else (least[axis] - margin, greatest[axis] + margin))
            self._inner.append(slice(rim, -rim or None))
        self._window = (tuple(low for low, _ in corners), tuple(high for _, high in corners))
        self.shape = tuple(high - low + 1 for low, high in reversed(corners))
        if math.prod(self.shape) * world.dtype.itemsize > _native.memory_budget():
            raise LimitError(f"the live cells span an array of shape {self.shape}, which would pass the memory budget")

    def read(self, world: World) -> Array:
        return world.to_array(self._window)

    def write(self, states: Array) -> World:
        return type(self._world)(self._world.topology, states, corner=self._window[0])

    def beyond_life(self, states: Array) -> Array:
        is_rim = np.ones(states.shape, bool)
        is_rim[tuple(reversed(self._inner))] = False
        return states[is_rim]


class _ListFrame(_WholeFrame):
    """The cells of any other endless topology that life can reach, and then those beside them."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        cells = dict.fromkeys(world.live_cells())
        for _ in range(2):
            self._inner = len(cells)
            cells |= {reader: None for cell in cells for reader in world.topology.readers(cell)}
        self._cells = list(cells)
        self.shape = (len(cells),)

    def read(self, world: World) -> Array:
        return world.states_of(self._cells)

    def write(self, states: Array) -> World:
        pairs = dict(zip(self._cells, states.tolist(), strict=True))
        return type(self._world)(self._world.topology, pairs, dtype=states.dtype)

    def beyond_life(self, states: Array) -> Array:
        return states[self._inner :]


_SUMS = {dtype: _native.rule_of_sums(dtype == _states.SINGLE) for dtype in (_states.SINGLE, _states.REAL)}


class ArrayStep:
    """What the parts of a rule are given. Each of its arrays is one step of a native rule."""

    def __init__(self, world: World, seed: int | None, engine: str, threads: int) -> None:
        self.world = world
        self.space = world.topology
        self.dtype = world.dtype
        self.seed = seed
        self.draws = 0
        self.period = 1
        """After so many generations the rule would do the same again; 0 if it never need."""
        self._options = (engine, threads, None)
        if self.space.is_finite:
            self.frame = _WholeFrame(world)
        elif not world.has_population or world.background != 0:
            raise InputError("a function of real numbers needs a world with finitely many live cells; crop this one")
        else:
            self.frame = _WindowFrame(world) if self.space.dimensions else _ListFrame(world)

    def states(self) -> Array:
        return self.frame.read(self.world)

    def around(self) -> ArrayAround:
        return ArrayAround(self)

    def moment(self) -> ArrayMoment:
        return ArrayMoment(self)

    def cells(self) -> Any:
        """On a lattice, a tuple of an array for each coordinate; elsewhere, an array of the cells."""
        self.require_finite("take the cell")
        if self.space.dimensions:
            ranges = [np.arange(origin, origin + length) for origin, length in reversed(self.space._axes)]
            return tuple(reversed(np.meshgrid(*ranges, indexing="ij")))
        cells = self.space.cells()
        return np.fromiter(cells, int if all(type(cell) is int for cell in cells) else object, len(cells))

    def require_finite(self, purpose: str) -> None:
        if not self.space.is_finite:
            raise InputError(f"on an infinite topology, a function of real numbers cannot {purpose}")

    def note_period(self, period: int) -> None:
        self.period = math.lcm(self.period, period)

    def after(self, rule: _native.Rule, start: World | None = None) -> Array:
        world = start or self.world
        return self.frame.read(world._derived(world._native.evolve(rule, 1, *self._options)))

    def sums(self, terms: Array | None = None) -> Array:
        return self.after(_SUMS[self.dtype], None if terms is None else self.frame.write(terms.astype(self.dtype)))

    def ask(self, question: str, place: int = 0, offset: _checks.Point | None = None) -> Array:
        answers = self.after(_native.rule_that_asks(question, place, offset, 0), self.world.astype(float))
        return answers.astype(self.dtype, copy=False)

    def draw(self, question: str, given: Any, seed: int = 0) -> Array:
        """`given` is the probability or the count: for all the cells, or for each."""
        each = self.frame.write(self.checked(given, "a draw was given", _states.REAL))
        rule = _native.rule_that_asks(question, 0, None, self.draws).seeded(seed if self.seed is None else self.seed)
        self.draws += 1
        self.note_period(0)
        return self.after(rule, each.renumbered(self.world.generation))

    def checked(self, result: Any, source: str = "the rule gave", dtype: _states.DType | None = None) -> Array:
        array = np.asarray(result)
        if array.dtype.kind not in "biuf" or array.shape not in ((), self.frame.shape):
            what = _checks.shown(result) if array.ndim == 0 else f"an array of {array.dtype} with shape {array.shape}"
            raise InputError(f"{source} {what}, where real numbers of shape {self.frame.shape} are wanted")
        array = array.astype(dtype or self.dtype, copy=False)
        return array if array.ndim else np.full(self.frame.shape, array)

    def finish(self, states: Array) -> World:
        if self.frame.beyond_life(states).any():
            raise InputError("the function brings empty space to life, so it needs a finite topology")
        return self.frame.write(states).renumbered(self.world.generation + 1)


class ArrayAround:
    """The neighbours of every cell at once. Each answer is an array with the shape of the states."""

    def __init__(self, step: ArrayStep) -> None:
        self._step = step

    @property
    def size(self) -> Array:
        """How many links each cell has."""
        space = self._step.space
        if not space.is_finite:
            return self._step.ask("size")
        if space._degrees is None:
            space._degrees = self._step.ask("size")
        return space._degrees.astype(self._step.dtype)

    @property
    def live(self) -> Array:
        """How many neighbours are not 0, by the weights of their links."""
        return self._step.sums(self._step.states() != 0)

    def count(self, state: float) -> Array:
        """How many neighbours are in this state, by the weights of their links."""
        if _checks.real("a state", state) == 0:
            return self.sum(lambda other: other == 0)
        return self._step.sums(self._step.states() == state)

    def sum(self, f: Callable[[Array], Any] | None = None) -> Array:
        """Each neighbour's state, or `f` of it, times the weight of its link, added up.

        `f` is called once for each place in the lists of neighbours, so it may use the cells' own states.
        """
        if f is None:
            return self._step.sums()
        size = self.size
        total = np.zeros_like(size)
        for index in range(int(size.max(initial=0))):
            terms = self._step.checked(f(self[index]), "the function to sum gave")
            total += np.where(index < size, terms, 0) * (self.weight(index) if self._step.space.has_weights else 1)
        return total

    def at(self, *offset: Sequence[int] | int) -> Array:
        """The state in a direction, such as (0, -1); 0 where there is no such neighbour."""
        return self._step.ask("at", offset=_checks.point("the offset", offset[0] if len(offset) == 1 else offset))

    def weight(self, index: int) -> Array:
        """The weight of the link to `around[index]`; 0 for a cell that has fewer."""
        return self._step.ask("weight", _checks.integer("the index", index))

    def __getitem__(self, index: int) -> Array:
        """The state at this place in each list of neighbours; 0 for a cell that has fewer."""
        if _checks.integer("the index", index) >= self.size.max(initial=0):
            raise IndexError(f"no cell has a neighbour at the place {index}")
        return self._step.ask("neighbour", index)

    def __len__(self) -> int:
        """How many neighbours each cell has, if that is the same for all."""
        size = self.size
        if size.min(initial=np.inf) < size.max(initial=0):
            raise InputError("the cells have different numbers of neighbours; use around.size, or around.sum(f)")
        return int(size.max(initial=0))

    def __iter__(self) -> Iterator[Array]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> NoReturn:
        raise InputTypeError("`around` is all the neighbours, and not a number; ask for around.live or around.sum()")

    __hash__ = object.__hash__


class ArrayMoment:
    """Time and chance for every cell at once. The draws are those that a rule of integers would get."""

    def __init__(self, step: ArrayStep) -> None:
        self._step = step

    @property
    def generation(self) -> int:
        """That of the world being read."""
        self._step.note_period(0)
        return self._step.world.generation

    def phase(self, period: int) -> int:
        """The generation, modulo `period`."""
        self._step.note_period(_checks.integer("the period", period, 1))
        return self._step.world.generation % period

    def chance(self, probability: Any) -> Array:
        """True in each cell with this probability, which may itself be an array."""
        self._step.require_finite("draw")
        return self._step.draw("chance", probability).astype(bool)

    def pick(self, count: Any) -> Array:
        """In each cell, any number from 0 to `count - 1`, which may itself be an array."""
        self._step.require_finite("draw")
        counts = np.asarray(count)
        if not np.all((counts >= 1) & (counts <= _checks.INT_MAX) & (counts % 1 == 0)):
            raise InputError("a pick is among a whole number of choices, and at least one")
        return self._step.draw("pick", counts).astype(int)

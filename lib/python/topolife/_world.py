"""A topology and the state of each of its cells."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import DTypeLike
from typing_extensions import Unpack

from . import _checks, _native, _starts, _states
from ._array_run import ArrayRun
from ._callbacks import Owned, lendable, together
from ._cells import Cell
from ._checks import Point, Window
from ._errors import Error, InputError, InputTypeError, LimitError
from ._rule import Prepared, RuleLike, by_default, prepare
from ._space import Space, Topology, as_space
from ._states import Array, DType, State

if TYPE_CHECKING:
    from .pictures import Animation

Progress = Callable[[int], object]

_MOST_CELLS_DRAWN_UNASKED = 50_000
"""Off a lattice, a picture of more takes seconds."""


class RunOptions(TypedDict, total=False):
    seed: int | None
    engine: str
    threads: int
    progress: Progress | None


class Cycle(NamedTuple):
    """The first generation that comes back, after how many, and how far it has then moved on a lattice."""

    start: int
    period: int
    shift: Point


class World:
    """A topology and the state of each of its cells. It is immutable, and `world(cell)` is a cell's state.

    Args:
        topology: A bundled one, a string such as "torus:8x8", a function from a cell to its neighbours, or a NetworkX
            graph.
        state: A set of live cells; a dict of states; an array, with x last; a `soup`; or a function of the cell.
        dtype: The type of the states, if not that of `state`: `bool`, or any of NumPy's integers or floats.
        corner: Where on a lattice an array's first entry goes, if it does not fill it.
    """

    __slots__ = ("__weakref__", "_dtype", "_native", "_owned", "_space")

    def __init__(
        self,
        topology: Topology,
        state: _starts.StartLike = None,
        *,
        dtype: DTypeLike | None = None,
        corner: Sequence[int] | None = None,
    ) -> None:
        if isinstance(state, World):
            raise InputTypeError("to put a world's cells on another topology, use world.onto(topology)")
        self._space = as_space(topology)
        wanted = None if dtype is None else _states.state_type(dtype)
        self._native, self._dtype, self._owned = _starts.start_of(self._space, state, wanted, corner)

    @classmethod
    def _of(cls, space: Space, native: _native.World, dtype: DType, owned: Owned = ()) -> World:
        world = cls.__new__(cls)
        world._space = space
        world._native = native
        world._dtype = dtype
        world._owned = owned
        return world

    def _derived(
        self, native: _native.World, dtype: DType | None = None, owned: Owned = (), space: Space | None = None
    ) -> World:
        """Only a world with no population is worked out later, and so may yet call the functions that made it."""
        space = self._space if space is None else space
        is_lazy = not space._is_finite and not native.has_population()
        owned = together(self._owned, owned) if is_lazy else ()
        return World._of(space, native, self._dtype if dtype is None else dtype, owned)

    # Time

    def evolve(
        self,
        rule: RuleLike = by_default,
        steps: SupportsIndex = 1,
        *,
        seed: int | None = None,
        engine: str = "auto",
        threads: int = 0,
        progress: Progress | None = None,
    ) -> World:
        """The world so many generations later.

        Args:
            rule: A string such as "B3/S23", a bundled rule, or a pure function `(state, around)`. That may also have
                parameters named `now` and `cell`. On real numbers it is called once a step, with arrays.
            steps: How many generations.
            seed: That of the rule's draws, which is otherwise 0.
            engine: The choice never changes the answer.
            threads: The most to use, or 0 for as many as pay.
            progress: Called now and then with the generations done since its last call, as `tqdm.update` takes them.
        """
        if type(steps) is not int or not 0 <= steps < _checks.COORDINATE_LIMIT:
            steps = _checks.coordinate("steps", steps, 0)
        start, ready, options = self._ready(rule, seed, engine, threads, progress)
        if ready.native is None:
            return ArrayRun(ready.rule, seed, *options).evolve(start, steps)
        try:
            return start._derived(start._native.evolve(ready.native, steps, *options), None, ready.owned)
        except LimitError as problem:
            if problem._reached is not None and problem.reached is None:
                problem.reached = start._derived(problem._reached.converted(_states.number_of(ready.dtype)))
            raise

    def generations(self, rule: RuleLike = by_default, stride: int = 1, **options: Unpack[RunOptions]) -> Generations:
        """This world and those after it, `stride` apart, without end. The options are those of `evolve`."""
        start = self.evolve(rule, 0, **options)
        return Generations(start, rule, _checks.coordinate("the stride", stride, 0), options)

    def until_still(self, rule: RuleLike = by_default, limit: int = 10**6, **options: Unpack[RunOptions]) -> World:
        """The first world, from this one on, that the rule leaves as it is; a `LimitError` if none comes in time."""
        limit = _checks.coordinate("the limit", limit, 0)
        start, ready, settings = self._ready(rule, **options)
        if ready.native is None:
            return ArrayRun(ready.rule, options.get("seed"), *settings).until_still(start, limit)
        return start._derived(start._native.until_still(ready.native, limit, *settings))

    def find_cycle(
        self, rule: RuleLike = by_default, limit: int = 10**6, **options: Unpack[RunOptions]
    ) -> Cycle | None:
        """The cycle that the world falls into; None if it does not repeat within `limit`, or the rule draws."""
        limit = _checks.coordinate("the limit", limit, 0)
        start, ready, settings = self._ready(rule, **options)
        found: Any
        if ready.native is None:
            found = ArrayRun(ready.rule, options.get("seed"), *settings).find_cycle(start, limit)
        else:
            found = start._native.find_cycle(ready.native, limit, *settings)
        return None if found is None else Cycle(*found)

    def choose_engine(self, rule: RuleLike = by_default, steps: int = 1024) -> tuple[str, str]:
        """The engine that `evolve` would start so many steps with, and why."""
        start, ready, _ = self._ready(rule)
        if ready.native is None:
            return "loop", "the function is given whole arrays"
        return start._native.choose_engine(ready.native, _checks.coordinate("steps", steps, 0))

    def _ready(
        self,
        rule: RuleLike,
        seed: int | None = None,
        engine: str = "auto",
        threads: int = 0,
        progress: Progress | None = None,
    ) -> tuple[World, Prepared, tuple[str, int, Callable[[int], None] | None]]:
        ready = prepare(rule, self._space, self._dtype, seed)
        start = self if ready.dtype is self._dtype else self.astype(ready.dtype)
        if engine == "auto" and threads == 0 and progress is None:
            return start, ready, ("auto", 0, None)
        report = None if progress is None else _reporting(_checks.function("progress", progress), self.generation)
        return start, ready, (_checks.text("the engine", engine), _checks.integer("threads", threads), report)

    @property
    def generation(self) -> int:
        """How many steps lie behind it. `==` ignores this."""
        return self._native.generation()

    @property
    def last_engine(self) -> str | None:
        """The engine that took the last step, if one did."""
        return self._native.last_engine()

    def renumbered(self, generation: int) -> World:
        """The same cells under another generation number."""
        return self._derived(self._native.renumbered(_checks.coordinate("the generation", generation)))

    # Questions

    def __call__(self, cell: Cell) -> State:
        """The state of a cell; empty for one that is not in the topology."""
        return self._native.at(self._space._form, cell)

    @property
    def topology(self) -> Space:
        """Where its cells are."""
        return self._space

    @property
    def dtype(self) -> DType:
        """The type of its states."""
        return self._dtype

    @property
    def has_population(self) -> bool:
        """Whether the live cells can be counted, as those of a soup on the whole plane cannot."""
        return self._native.has_population()

    @property
    def population(self) -> int:
        """How many cells are live, which is to differ from the background."""
        return self._native.population()

    @property
    def background(self) -> State:
        """The state of all but finitely many cells. It is empty, unless birth on zero has filled an endless lattice."""
        return self._native.background()

    @property
    def bounds(self) -> tuple[Point, Point] | None:
        """The least and the greatest corner of the box round the live points; None if there are none."""
        found: Any = self._native.bounds()
        return None if found is None else (found[0], found[1])

    def total(self) -> State:
        """The sum of the states."""
        return self._native.total()

    def count(self, state: State) -> int:
        """How many cells are in this state."""
        _checks.real("a state", state)
        if self._dtype == _states.SINGLE:
            state = float(np.float32(state))
        matching = self.mapped(lambda own: own == state, bool)
        if matching.background:
            raise InputError(f"infinitely many cells are in the state {state}")
        return matching.population

    def histogram(self) -> Array:
        """How many cells are in each state from 0 to 255. That of an endless background is given as 0."""
        return np.array(self._native.histogram())

    def live_cells(self) -> list[Cell]:
        """The cells that differ from the background; on a lattice, in reading order."""
        return self._native.live_cells(self._space._form)

    def connected_groups(self) -> list[list[Cell]]:
        """The live cells, in the groups that links join."""
        return self._native.connected_groups(self._space._form)

    def states_of(self, cells: Iterable[Cell]) -> Array:
        """The states of some cells. Of a world with no population, this is far quicker than asking one by one."""
        asked = _checks.items("the cells", cells)
        states = np.empty(len(asked), _states.held_as(self._dtype))
        self._native.copy_cells_to(self._space._form, asked, states)
        return states.astype(self._dtype, copy=False)

    def to_dict(self) -> dict[Cell, State]:
        """The live cells, each with its state."""
        cells = self.live_cells()
        return dict(zip(cells, self.states_of(cells).tolist(), strict=True))

    def to_array(self, window: Window | None = None) -> Array:
        """A new array of the states, with x last. `np.asarray(world)` is the same.

        It has all of each bounded axis of a lattice, and as much of the others as the live cells span; or else a
        `window` from one corner to another. Any other finite topology gives one row, in the order of its cells.
        """
        corners = _checks.window(window) if window is not None else self._default_window()
        if corners is not None:
            shape = tuple(high - low + 1 for low, high in zip(*corners, strict=True))[::-1]
        elif self._space.is_finite:
            shape = self._space.shape
        else:
            return np.zeros([length for _, length in reversed(self._space._axes)], self._dtype)
        held = _states.held_as(self._dtype)
        if (size := math.prod(shape) * held.itemsize) > 2**20 and size > _native.memory_budget():
            raise LimitError(f"an array of shape {shape} would pass the memory budget; ask to_array for a window")
        states = np.empty(shape, held)
        self._native.copy_to(states, corners)
        return states.astype(self._dtype, copy=False)

    def _default_window(self) -> tuple[Point, Point] | None:
        """None if the topology is finite, or there is no life to put a window round."""
        if self._space.is_finite:
            return None
        if self._space.dimensions is None:
            raise InputError("this topology has no end and is no lattice, so ask states_of(cells) for an array")
        if (found := self.bounds) is None:
            return None
        axes = list(zip(self._space._axes, *found, strict=True))
        least = tuple(origin if length else low for (origin, length), low, _ in axes)
        return least, tuple(origin + length - 1 if length else high for (origin, length), _, high in axes)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise InputError("a world's states cannot be had as an array without a copy")
        return np.asarray(self.to_array(), dtype)

    def __eq__(self, other: object) -> bool:
        """Whether the same cells have the same states. Here a NaN is equal to a NaN."""
        if not isinstance(other, World):
            return NotImplemented
        common = _states.number_of(_common_type(self._dtype, other._dtype))
        return self._native.converted(common).equals(other._native.converted(common))

    def __hash__(self) -> int:
        return self._native.hash_of_live_cells()

    # Worlds from worlds

    def with_states(self, cells: Mapping[Any, State] | Iterable[Cell], state: State = None) -> World:
        """A copy with some cells changed: by a dict of their states, or one or some to one `state`."""
        if isinstance(cells, Mapping) and state is None:
            changes = cells
        elif state is None:
            raise InputTypeError("give a dict of cells and their states, or some cells and the state for them all")
        elif isinstance(cells, tuple) and cells in self._space:
            changes = {cells: state}
        else:
            changes = dict.fromkeys(_checks.items("the cells", cells), state)
        return self._derived(_starts.with_states(self._native, self._space, self._dtype, changes))

    def astype(self, dtype: DTypeLike) -> World:
        """The same with states of another type. A fraction is dropped, and what else does not fit is an error."""
        wanted = _states.state_type(dtype)
        converted = self._derived(self._native.converted(_states.number_of(wanted)), _states.held_as(wanted))
        if wanted in _states.NATIVE or np.can_cast(self._dtype, wanted):
            return converted._derived(converted._native, wanted)
        return converted.mapped(int, wanted)

    def mapped(self, f: Callable[[Any], State], dtype: DTypeLike | None = None) -> World:
        """Each cell in the state `f(state)`. The type is that of the results, unless it is given."""
        return _pointwise([self], f, dtype)

    def moved(self, by: Sequence[int] | int) -> World:
        """Every point with `by` added; on a lattice, through the gluing."""
        return self._derived(self._native.moved(_checks.point("the move", by)))

    def turned(self, turns: int = 1, axes: tuple[int, int] | None = None) -> World:
        """Turned clockwise by so many of the tiling's smallest turns; or from one of two `axes` toward the other."""
        plane = None
        if axes is not None:
            first, second = _checks.point("the axes", axes, 2)
            plane = (_checks.integer("an axis", first), _checks.integer("an axis", second))
        return self._derived(self._native.turned(_checks.integer("turns", turns, -_checks.INT_MAX), plane))

    def mirrored(self, axis: int = 0) -> World:
        """With one axis reversed, about the origin or, if it is bounded, its middle. Axis 0 is x."""
        return self._derived(self._native.mirrored(_checks.integer("the axis", axis)))

    def carried(self, to: Callable[[Any], Cell]) -> World:
        """Each live cell at `to(cell)`, on any topology."""
        function = lendable(_checks.function("the map", to))
        return self._derived(self._native.carried(self._space._form, function))

    def cropped(self, window: Window) -> World:
        """Only the points in a window, from one corner to another. This has a population, even if the world has not."""
        return self._derived(self._native.cropped(_checks.window(window)))

    def onto(self, topology: Topology) -> World:
        """The same cells in another topology. Points get 0 for any further coordinates that it has."""
        space = as_space(topology)
        if space._form.kind == self._space._form.kind or not self.has_population:
            return self._derived(self._native.onto(space._native), None, (self._space,), space)
        return World(space, self.to_dict(), dtype=self._dtype).renumbered(self.generation)

    # Showing and keeping

    def display(
        self,
        window: Window | None = None,
        *,
        alive: str = "*",
        dead: str = " ",
        others: Sequence[str] = (),
        skewed: bool = False,
        ramp: str = "",
        range: tuple[float | None, float | None] = (None, None),
        paint: Callable[[Point, Any], str] | None = None,
    ) -> str:
        """A world of points as bordered text, in any number of dimensions.

        Args:
            window: The part to show, from one corner to another.
            alive: The glyph for state 1.
            dead: That for state 0.
            others: Those for states 2, 3, ...
            skewed: Sets hexagons so that neighbours touch.
            ramp: For numbers, a character for each equal part of the range.
            range: The numbers at the two ends of the ramp.
            paint: Gives the text for a cell and its state, in place of all those.
        """
        corners = None if window is None else _checks.window(window)
        if paint is not None:
            return self._native.painted(corners, _checks.function("paint", paint))
        glyphs = [_checks.text("a glyph", glyph) for glyph in (alive, dead, ramp, *others)]
        low, high = (None if end is None else _checks.real("an end of the range", end) for end in range)
        return self._native.display(corners, alive, dead, glyphs[3:], bool(skewed), ramp, low, high)

    def animation(self, rule: RuleLike = by_default, frames: int = 60, stride: int = 1, **style: Any) -> Animation:
        """So many of its generations as a GIF, which a notebook shows. The options are those of `save_picture`."""
        from .pictures import animation

        run = self.generations(rule, stride)
        return animation((next(run) for _ in range(_checks.integer("frames", frames, 1))), **style)

    def _repr_png_(self) -> bytes | None:
        from .pictures import render

        space = self._space
        cells = len(space) if space.is_finite else self.population if self.has_population else 0
        if space.dimensions is None and not 0 < cells <= _MOST_CELLS_DRAWN_UNASKED:
            return None
        try:
            return render(self, "png", size=400)
        except Error:
            return None  # It has no end, say. The notebook then shows its text.

    def __repr__(self) -> str:
        population = f", population {self.population}" if self.has_population else ""
        return f"<World of {self._dtype} on {self._space!r}, generation {self.generation}{population}>"

    def __reduce__(self) -> tuple[Any, ...]:
        from ._pickling import reduce_world

        return reduce_world(self)

    def __copy__(self) -> World:
        return self

    def __deepcopy__(self, memo: object) -> World:
        return self


class Generations(Iterator[World]):
    """An endless run of worlds. Take some with `itertools.islice`."""

    def __init__(self, start: World, rule: RuleLike, stride: int, options: RunOptions) -> None:
        self._world = start
        self._step: Callable[[World], World] = lambda world: world.evolve(rule, stride, **options)
        self._has_begun = False

    def __next__(self) -> World:
        if self._has_begun:
            self._world = self._step(self._world)
        self._has_begun = True
        return self._world


def _reporting(progress: Progress, start: int) -> Callable[[int], None]:
    reported = start

    def report(generation: int) -> None:
        nonlocal reported
        done = max(generation - reported, 0)
        reported += done
        progress(done)

    return report


def _common_type(*types: DType) -> DType:
    common: DType = np.result_type(*types)
    return common if any(one.kind == "f" for one in types) or common.kind != "f" else _states.INTEGER


def _on_one_topology(worlds: Sequence[World]) -> list[World]:
    if not worlds or not all(isinstance(world, World) for world in worlds):
        raise InputTypeError(f"worlds are wanted here, and not {_checks.shown(worlds)}")
    space = worlds[0].topology
    if any(world.topology._axes != space._axes for world in worlds):
        raise InputError("the worlds are on different topologies; move one with onto()")
    return [world if world.topology is space else world.onto(space) for world in worlds]


def _pointwise(worlds: Sequence[World], f: Callable[..., State], dtype: DTypeLike | None) -> World:
    _checks.function("f", f)
    casts = [{"b": bool, "f": float}.get(world.dtype.kind, int) for world in worlds]
    results: dict[tuple[State, ...], State] = {}

    def result_for(*states: State) -> State:
        return f(*(cast(state) for cast, state in zip(casts, states, strict=True)))

    def apply(function: Callable[..., State], types: Sequence[DType]) -> _native.World:
        working = _states.REAL if any(one.kind == "f" for one in types) else _states.INTEGER
        first, *rest = (world._native.converted(_states.number_of(working)) for world in worlds)
        return first.combined(rest[0] if rest else None, function)

    def note(*states: State) -> int:
        if states not in results:
            results[states] = result_for(*states)
        return 0

    def state_for(*states: State) -> State:
        result = results[states] if states in results else result_for(*states)
        return _states.checked(wanted, "the function gave", result)

    types = [world.dtype for world in worlds]
    if dtype is None:  # A first pass finds the type. It calls nothing on a world with no population.
        apply(note, types)
        real = _states.SINGLE if _common_type(*types) == _states.SINGLE else _states.REAL
        dtype = _states.type_for(results.values() or [result_for(*[0] * len(worlds))], real)
    wanted = _states.state_type(dtype)
    native = apply(state_for, [*types, wanted]).converted(_states.number_of(wanted))
    return worlds[0]._derived(native, wanted, (state_for, *worlds))


def combine(first: World, second: World, f: Callable[[Any, Any], State], dtype: DTypeLike | None = None) -> World:
    """The world in which each cell is `f` of its states in two worlds on one topology."""
    return _pointwise(_on_one_topology([first, second]), f, dtype)


def overlay(*worlds: World) -> World:
    """Each cell has the last of its states that is not empty."""
    layers = _on_one_topology(worlds)
    dtype = _common_type(*(layer.dtype for layer in layers))
    natives = (layer._native.converted(_states.number_of(dtype)) for layer in layers)
    return layers[0]._derived(functools.reduce(_native.World.overlaid, natives), dtype, tuple(layers))


def patch(
    topology: Topology, radius: int, state: _starts.Soup | Callable[[Any], State], *, dtype: DTypeLike | None = None
) -> World:
    """A world that has `state` within so many links of the topology's origin, and is empty beyond."""
    space = as_space(topology)
    wanted = None if dtype is None else _states.state_type(dtype)
    return World._of(space, *_starts.patch_of(space, _checks.coordinate("the radius", radius, 0), state, wanted))

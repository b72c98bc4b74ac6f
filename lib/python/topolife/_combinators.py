"""Rules from rules. Their parts may be strings, functions, bundled rules or more of these."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from . import _checks, _native, _states
from ._array_step import ArrayStep
from ._callbacks import lendable
from ._errors import InputError
from ._functions import FunctionRule, Traits
from ._recipes import recorded
from ._rule import Rule, RuleLike, Target, as_rule
from ._space import Space
from ._starts import Soup, StartLike
from ._states import Array
from ._world import World
from .topologies import infinite


class _Combination(Rule):
    def __init__(self, *parts: RuleLike) -> None:
        self._parts = [as_rule(part) for part in parts]
        self._has_function = any(part._has_function for part in self._parts)
        self._is_real = any(part._is_real for part in self._parts)

    @property
    def name(self) -> str:
        if not all(part.name for part in self._parts):
            return ""
        return self._build(Target(infinite(), _states.BOOL)).name()

    def _build_parts(self, target: Target) -> list[_native.Rule]:
        return [part._build(target) for part in self._parts]


class _Alternating(_Combination):
    def _build(self, target: Target) -> _native.Rule:
        return _native.alternating(self._build_parts(target))

    def _next_array(self, step: ArrayStep) -> Array:
        return self._parts[step.moment().phase(len(self._parts))]._next_array(step)


class _Where(_Combination):
    def __init__(self, accepts: StartLike | World, accepted: RuleLike, others: RuleLike) -> None:
        super().__init__(accepted, others)
        self._accepts = accepts

    @property
    def name(self) -> str:
        return ""

    def _as_world(self, space: Space) -> World:
        accepts = self._accepts
        if isinstance(accepts, World):
            return accepts.astype(bool)
        if callable(accepts):
            return World(space, lambda cell: bool(accepts(cell)), dtype=bool)
        return World(space, accepts).astype(bool)

    def _build(self, target: Target) -> _native.Rule:
        test: Any
        owner: Any
        if callable(self._accepts) and not isinstance(self._accepts, World):
            test = owner = lendable(self._accepts)
        elif isinstance(self._accepts, Soup) and isinstance(self._accepts._native, _native.Soup):
            test = owner = self._accepts._native
        else:
            owner = self._as_world(target.space)
            test = owner._native
        target.owned.append(owner)
        accepted, others = self._build_parts(target)
        return _native.where(target.space._form, test, accepted, others)

    def _next_array(self, step: ArrayStep) -> Array:
        step.require_finite("be part of `where`")
        is_accepted = step.checked(step.frame.read(self._as_world(step.space)), "the places of `where` are")
        draws_before = step.draws
        accepted = self._parts[0]._next_array(step)
        draws_after, step.draws = step.draws, draws_before
        others = self._parts[1]._next_array(step)
        step.draws = max(step.draws, draws_after)
        return np.where(is_accepted, accepted, others)


class _WithChance(_Combination):
    def __init__(self, rule: RuleLike, probability: float, seed: int) -> None:
        super().__init__(rule)
        self._probability = _checks.real("the probability", probability)
        self._seed = _checks.seed(seed)
        if not 0 <= self._probability <= 1:
            raise InputError(f"a probability is from 0 to 1, not {probability}")


class _Asynchronous(_WithChance):
    def _build(self, target: Target) -> _native.Rule:
        return self._parts[0]._build(target).asynchronous(self._probability, self._seed)

    def _next_array(self, step: ArrayStep) -> Array:
        proposed = self._parts[0]._next_array(step)
        return np.where(step.draw("chance", self._probability, self._seed), proposed, step.states())


class _Noisy(_WithChance):
    def _build(self, target: Target) -> _native.Rule:
        if target.dtype.kind == "f":
            raise InputError("noisy is for bools or integers, but the world has real numbers")
        part = self._parts[0]._build(target)
        if self._has_function and part.states() == 256:
            raise InputError("noisy must know how many states its rule has: give it as declared(function, states=n)")
        return part.noisy(self._probability, self._seed)


class _SecondOrder(_Combination):
    def _build(self, target: Target) -> _native.Rule:
        if target.dtype.kind == "f":
            raise InputError("second_order is for bools or integers, but the world has real numbers")
        return self._parts[0]._build(dataclasses.replace(target, dtype=_states.BOOL)).second_order()


class _Seeded(_Combination):
    def __init__(self, rule: RuleLike, seed: int) -> None:
        super().__init__(rule)
        self._seed = _checks.seed(seed)

    def _build(self, target: Target) -> _native.Rule:
        return self._parts[0]._build(target).seeded(self._seed)

    def _next_array(self, step: ArrayStep) -> Array:
        outer = step.seed
        step.seed = self._seed if outer is None else outer
        states = self._parts[0]._next_array(step)
        step.seed = outer
        return states


@recorded
def alternating(*turns: RuleLike) -> Rule:
    """Generation g is read by the rule at the place g mod n."""
    if not turns:
        raise InputError("alternating needs at least one rule")
    return _Alternating(*turns)


@recorded
def where(accepts: StartLike | World, accepted: RuleLike, others: RuleLike) -> Rule:
    """One rule on some cells, and another on the rest.

    The cells are those that a function accepts, or the live ones of a world, an array, a set or a soup.
    """
    return _Where(accepts, accepted, others)


@recorded
def asynchronous(rule: RuleLike, probability: float, seed: int = 0) -> Rule:
    """Each cell takes its next state with this probability, and otherwise keeps its own."""
    return _Asynchronous(rule, probability, seed)


@recorded
def noisy(rule: RuleLike, probability: float, seed: int = 0) -> Rule:
    """After the rule, each cell takes another state with this probability; any other, equally."""
    return _Noisy(rule, probability, seed)


@recorded
def second_order(rule: RuleLike) -> Rule:
    """A reversible rule of four states, from one of two. Bit 0 is the cell now, and bit 1 the cell before."""
    return _SecondOrder(rule)


@recorded
def seeded(rule: RuleLike, seed: int) -> Rule:
    """The same rule with another seed for its draws, and for those of its parts."""
    return _Seeded(rule, seed)


@recorded
def declared(
    function: Callable[..., Any], states: int, *, counts_only: bool = False, seen_as: Sequence[int] = ()
) -> Rule:
    """A function that says how many states it has, as `noisy` and a census need. It may then be tried on any mix.

    Args:
        function: The rule.
        states: They run from 0 to one below this.
        counts_only: Only the number of neighbours in each state but empty matters.
        seen_as: How each state looks to its neighbours. Those past the end look empty.
    """
    looks = [_checks.integer("a state", state, 0, 255) for state in _checks.items("seen_as", seen_as)]
    traits = Traits(_checks.integer("the number of states", states, 2, 256), bool(counts_only), looks)
    return FunctionRule(_checks.function("the rule", function), traits)

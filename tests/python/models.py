"""Plain models, which share no code with the package."""

import itertools

import numpy as np

GLIDER = [".*.", "..*", "***"]


def life(alive, around):
    return around.live == 3 or (alive and around.live == 2)


def step_torus(board):
    shifts = itertools.product((-1, 0, 1), repeat=2)
    count = sum(np.roll(board, shift, (0, 1)).astype(int) for shift in shifts) - board
    return (count == 3) | ((board != 0) & (count == 2))


class PlainAround:
    def __init__(self, states, weights):
        self.states = states
        self.weights = weights
        self.size = len(states)
        self.live = self.sum(bool)

    def sum(self, f=lambda state: state):
        return sum(weight * f(state) for state, weight in zip(self.states, self.weights, strict=True))

    def count(self, wanted):
        return self.sum(lambda state: state == wanted)

    def weight(self, index):
        return self.weights[index]

    def __getitem__(self, index):
        return self.states[index]


def step_cells(space, states, rule):
    """One step of a dict of the states that are not empty."""
    cells = space.cells() if space.is_finite else {*states, *(other for cell in states for other in space(cell))}
    later = {}
    for cell in cells:
        around = PlainAround([states.get(other, 0) for other in space(cell)], space.weights(cell))
        if state := rule(states.get(cell, 0), around):
            later[cell] = state
    return later

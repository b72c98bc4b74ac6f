"""The Python package beside what its users would otherwise run. Arguments are the starts of the names of rows.

Each side runs on one thread, and a time is the best of some turns. Where neither draws, their answers must agree.
"""

import functools
import json
import pathlib
import subprocess
import sys
import time

import networkx as nx
import numpy as np

import topolife as tl

PROGRAMS = pathlib.Path(__file__).parents[2] / "build/bin"
ROWS = {}


def row(name, baseline, turns=3):
    return lambda make: ROWS.setdefault(name, (baseline, turns, make))


def new_life():
    """A function that has not been seen before, so that learning it is timed too."""
    return eval("lambda alive, around: around.live == 3 or (alive and around.live == 2)")


def board(side):
    return np.random.default_rng(1).random((side, side)) < 0.5


class SelfTimed(float):
    """Seconds that another process has measured, in place of an answer."""


@row("python-large", "The same from C++")
def large():
    start = tl.World(tl.torus((4096, 4096)), tl.soup(0.5, 1))

    def theirs():
        command = [PROGRAMS / "topolife", "run", "-t", "torus:4096x4096", "--soup", "0.5", "--seed", "1", "-g", "2000"]
        return SelfTimed(json.loads(subprocess.check_output([*command, "--threads", "1", "--json"]))["seconds"])

    return lambda: start.evolve(new_life(), 2000, threads=1).population, theirs


@row("python-single-steps", "NumPy's sums of slices", turns=9)
def single_steps():
    def ours():
        world, life, total = tl.World(tl.torus((64, 64)), board(64)), new_life(), 0
        for _ in range(5000):
            world = world.evolve(life)
            total += world.population
        return total

    def theirs():
        rimmed, total = np.pad(board(64).astype(np.uint8), 1), 0
        cells = rimmed[1:-1, 1:-1]
        for _ in range(5000):
            rimmed[0], rimmed[-1] = rimmed[-2], rimmed[1]
            rimmed[:, 0], rimmed[:, -1] = rimmed[:, -2], rimmed[:, 1]
            rows = rimmed[:-2] + rimmed[1:-1] + rimmed[2:]
            count = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - cells
            cells[:] = (count == 3) | ((count == 2) & (cells == 1))
            total += np.count_nonzero(cells)
        return total

    return ours, theirs


@row("python-function", "CellPyLib, remembering its answers", turns=1)
def function():
    import cellpylib

    def theirs(memoize):
        start = board(256).astype(np.int8)[None]
        return int(cellpylib.evolve2d(start, 101, cellpylib.game_of_life_rule, memoize=memoize)[-1].sum())

    def ours():
        return int(np.asarray(tl.World(tl.torus((256, 256)), board(256)).evolve(new_life(), 100, threads=1)).sum())

    return ours, functools.partial(theirs, True), functools.partial(theirs, "recursive")


@row("python-epidemic", "NDlib", turns=1)
def epidemic():
    from ndlib.models import ModelConfig, epidemics

    network = nx.barabasi_albert_graph(100_000, 3, seed=1)
    first_ill = list(range(0, 100_000, 100))

    def rule(state, around, now):
        if state == 0:
            return int(now.chance(1 - 0.95 ** around.count(1)))
        return 2 if state == 2 or now.chance(0.02) else 1

    def ours():
        world = tl.World(network, dict.fromkeys(first_ill, 1))
        for _ in range(100):
            world = world.evolve(rule, threads=1)
            world.histogram()

    def theirs():
        model, settings = epidemics.SIRModel(network, seed=1), ModelConfig.Configuration()
        settings.add_model_parameter("beta", 0.05)
        settings.add_model_parameter("gamma", 0.02)
        settings.add_model_initial_configuration("Infected", first_ill)
        model.set_initial_status(settings)
        model.iteration_bunch(101, node_status=False)

    return ours, theirs


def grow(u, sums):
    bump = np.maximum(0, 1 - (sums - 0.26) ** 2 / (9 * 0.036**2))
    return np.clip(u + 0.1 * (2 * (bump**2) ** 2 - 1), 0, 1)


@row("python-lenia", "SciPy's real FFT", turns=15)
def bundled_lenia():
    return lenia(tl.lenia(centre=0.26, width=0.036))


@row("python-lenia-function", "SciPy's real FFT", turns=15)
def lenia_as_function():
    return lenia(lambda u, around: grow(u, around.sum()))


def lenia(rule):
    import scipy.fft

    kernel = tl.lenia().neighbours()
    dish = tl.torus((256, 256), kernel)
    waves = np.sin(np.arange(256) * np.pi / 32)
    start = (0.26 + 0.2 * np.outer(waves, waves)).astype(np.float32)
    weights = np.zeros((256, 256), np.float32)
    for (x, y), weight in kernel.links():
        weights[y, x] = weight
    spectrum = scipy.fft.rfft2(weights)

    def ours():
        return round(tl.World(dish, start).evolve(rule, 100, threads=1).total(), -2)

    def theirs():
        u = start
        for _ in range(100):
            u = grow(u, scipy.fft.irfft2(scipy.fft.rfft2(u) * spectrum, u.shape))
        return round(float(u.sum(dtype=float)), -2)

    return ours, theirs


def measure(sides, turns):
    best, answers = [float("inf")] * len(sides), set()
    for _ in range(turns):
        for number, side in enumerate(sides):
            began = time.perf_counter()
            answer = side()
            seconds = time.perf_counter() - began
            best[number] = min(best[number], answer if isinstance(answer, SelfTimed) else seconds)
            answers |= set() if isinstance(answer, SelfTimed) else {answer}
    if len(answers) > 1:
        sys.exit(f"the answers differ: {answers}")
    return best[0], min(best[1:])


def main(wanted):
    print("| Row | ms | Baseline | Its ms | Times as fast |\n| --- | --: | --- | --: | --: |")
    for name, (baseline, turns, make) in ROWS.items():
        if name.startswith(wanted or ("",)):
            ours, theirs = measure(make(), turns)
            print(
                f"| {name} | {1000 * ours:.1f} | {baseline} | {1000 * theirs:.1f} | {theirs / ours:.2f} |", flush=True
            )


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))

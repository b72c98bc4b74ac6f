"""Threads, signals, exceptions and the end of the interpreter. What could hang or crash has a process of its own."""

import concurrent.futures
import gc
import inspect
import itertools
import subprocess
import sys
import textwrap
import traceback
import weakref

import numpy as np
import pytest
from models import life

import topolife as tl

soup = tl.World(tl.torus((64, 64)), tl.soup())

PRELUDE = """
import signal, threading, time
import topolife as tl
signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts by ignoring it.
life = lambda alive, around: around.live == 3 or (alive and around.live == 2)
restless = tl.noisy("B3/S23", 0.01)
soup = tl.World(tl.torus((256, 256)), tl.soup())
"""
ENDLESS = [
    "soup.evolve(restless, 10**15)",
    "soup.evolve(lambda alive, around, cell, now: now.chance(0.5), 10**15)",
    "soup.astype(float).evolve(lambda u, around: u + around.sum() * 0, 10**15)",
    "tl.World(lambda i: (i - 1, i + 1), {0}).find_cycle('B1/S1', 10**15)",
    "tl.World(tl.infinite(2), tl.soup()).evolve(life, 30000)((0, 0))",
    "tl.census(tl.infinite(2), life, soups=10**15)",
    "tl.cycles_of_soups(tl.torus((200, 200)), 'B2/S', soups=10**6)",
]


def output_of(code):
    program = PRELUDE + textwrap.dedent(code)
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=300, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize("work", ENDLESS)
def test_another_thread_runs_meanwhile_and_ctrl_c_is_heeded(work):
    assert "stopped" in output_of(f"""
        try:
            threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
            {work}
        except KeyboardInterrupt:
            print("stopped", soup.evolve(life).population)
        """)


@pytest.mark.parametrize("work", [*ENDLESS, "soup.evolve(lambda alive, around: time.sleep(1000))"])
def test_the_interpreter_can_end_during_a_run(work):
    assert "end" in output_of(f"""
        threading.Thread(target=lambda: {work}, daemon=True).start()
        time.sleep(0.1)
        print("end")
        """)


def test_a_forked_process_can_go_on():
    assert "True" in output_of("""
        import multiprocessing, warnings
        warnings.simplefilter("ignore")
        def count(seed):
            return tl.census(tl.infinite(2), life, soups=40, seed=seed).counts()
        here = count(1)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            print(pool.map(count, [1]) == [here])
        """)


def test_threads_share_a_topology_whose_caches_keep_being_dropped():
    assert "True" in output_of("""
        from concurrent.futures import ThreadPoolExecutor
        tl.set_memory_budget(8 << 20)
        line = tl.Space(lambda c: [("at", c[1] - 1), ("at", c[1] + 1)])
        def run(k):
            tl.World(tl.torus((1500, 1500)), tl.soup()).evolve(life, 2)
            return tl.World(line, {("at", 1000 * k)}).evolve(lambda alive, around: around.live == 1, 63).population
        print(set(ThreadPoolExecutor(4).map(run, range(24))) == {64})
        """)


def test_threads_share_a_rule():
    rule = tl.asynchronous(life, 0.5)
    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda seed: soup.evolve(rule, 20, seed=seed % 3), range(12)))
    assert results == [soup.evolve(rule, 20, seed=seed) for seed in range(3)] * 4


class OwnError(Exception):
    pass


def failing(*_):
    raise OwnError


@pytest.mark.parametrize(
    "work",
    [
        lambda: soup.evolve(failing),
        lambda: soup.astype(int).evolve(tl.where(failing, life, life)),
        lambda: soup.evolve(life, progress=failing),
        lambda: soup.mapped(failing),
        lambda: tl.World(failing, {0}).evolve("B1/S"),
        lambda: tl.World(tl.infinite(2), failing, dtype=bool).evolve(life)((0, 0)),
        lambda: tl.quotient(tl.torus(3), failing),
        lambda: tl.census(tl.infinite(2), failing),
    ],
)
def test_an_exception_comes_through_with_its_traceback(work):
    with pytest.raises(OwnError) as caught:
        work()
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "failing"


def test_a_function_may_use_the_library():
    def by_table(alive, around):
        return tl.World(tl.torus(3), {0}).evolve(lambda state, _: state).population and life(alive, around)

    assert soup.evolve(by_table, 3) == soup.evolve(life, 3)


def test_endless_nesting_is_an_error():
    assert "refused refused" in output_of("""
        def again(alive, around):
            return tl.World(tl.torus(3), {0}).evolve(again).population > 0
        lazy = tl.World(tl.infinite(2), tl.soup())
        for _ in range(50000):
            lazy = lazy.moved((1, 0))
        for work in (lambda: soup.evolve(again), lambda: lazy((0, 0))):
            try:
                work()
            except (tl.LimitError, RecursionError):
                print("refused", end=" ")
        """)


def test_a_view_that_is_kept_is_cut_off():
    kept = []
    soup.evolve(lambda alive, around, now: kept.append((around, now)) or False)
    with pytest.raises(tl.Error, match="only during the call"):
        kept[0][0].count(1)
    with pytest.raises(tl.Error, match="only during the call"):
        kept[0][1].chance(0.5)


def test_a_model_that_holds_its_own_world_is_freed():
    class Model:
        def __init__(self):
            self.world = tl.World(self.neighbours, lambda cell: bool(self)).evolve(self.rule)

        def neighbours(self, cell):
            return cell - 1, cell + 1

        def rule(self, alive, around):
            return around.live == 2

    model = Model()
    gc.collect()
    assert model.world(5)
    reference = weakref.ref(model)
    del model
    gc.collect()
    assert reference() is None


ODD = [
    None,
    -1,
    0,
    2,
    2**80,
    0.5,
    float("nan"),
    "",
    "x\0",
    (),
    (3, 3),
    [[1]],
    np.ones(2),
    len,
    soup,
    tl.moore,
    tl.box(2),
]


def test_no_odd_argument_gives_anything_but_an_ordinary_exception(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small = tl.World(tl.torus((3, 3)), {(1, 1)})
    owners = [small, small.topology, tl.moore, tl.lenia(radius=2)]
    functions = [getattr(tl, name) for name in tl.__all__ if name not in ("set_memory_budget", "Around", "Moment")]
    functions += [getattr(owner, name) for owner in owners for name in dir(owner) if not name.startswith("_")]
    functions[functions.index(tl.cycles_of_soups)] = lambda *arguments: tl.cycles_of_soups(*arguments, soups=1)
    for function in filter(callable, functions):
        if inspect.isclass(function) and issubclass(function, BaseException):
            continue
        for arguments in itertools.chain(itertools.product(ODD), itertools.product(ODD, ODD)):
            try:
                function(*arguments)
            except (tl.Error, TypeError, ValueError, AttributeError) as problem:
                assert "incompatible function arguments" not in str(problem), (function, arguments)

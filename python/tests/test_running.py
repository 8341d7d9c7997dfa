"""Threads, processes, progress and Ctrl-C."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from deduce_solver import Interrupted, Solver, verify

INHERITED = Solver("mastermind:4x6")


def total_of(solver):
    return (solver or INHERITED).evaluate("minimax").total, (solver or INHERITED).position().scores().size


def test_ctrl_c_raises_with_the_best_so_far():
    def press(progress):
        if progress.upper_bound and not pressed:
            pressed.append(threading.Thread(target=os.kill, args=(os.getpid(), signal.SIGINT)))
            pressed[0].start()

    pressed = []
    solver = Solver("mastermind:5x6", progress=press)
    with pytest.raises(KeyboardInterrupt) as caught:
        solver.solve(minimize="average", time_limit=600)
    best = caught.value.result
    assert best is solver.interrupted and best.status == "stopped"
    assert best.lower_bound < best.total == verify(best.tree).total


def test_ctrl_c_in_a_strategy_keeps_those_that_were_finished(small):
    def impatient(position):
        raise KeyboardInterrupt

    with pytest.raises(Interrupted) as caught:
        small.evaluate(["entropy", impatient])
    assert caught.value.result.stopped and [own.strategy for own in caught.value.result] == ["entropy"]


def test_other_threads_run_during_a_call():
    class Done(Exception):
        pass

    def listen(progress):
        began.set()
        if answered.is_set():
            raise Done

    began, answered = threading.Event(), threading.Event()
    solver = Solver("mastermind:5x6", progress=listen)
    with ThreadPoolExecutor() as pool:
        endless = pool.submit(solver.solve, minimize="average")
        began.wait()
        assert solver.position(["11223=4B0W"]).candidates and not endless.done()
        answered.set()
        assert isinstance(endless.exception(), Done)


def test_threads_share_a_solver(old):
    rows = [[("salet", old.feedback("salet", secret))] for secret in old.answers[::100]]
    with ThreadPoolExecutor(4) as pool:
        totals = list(pool.map(lambda own: old.hint(own, time_limit=None).total, rows))
    assert totals == [old.solve(own, minimize="average").total for own in rows]


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_warm_solver_works_in_other_processes(method):
    expected = total_of(None)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(total_of, [None, INHERITED] * 2).get(600) == [expected] * 4


def test_progress_is_shown_when_asked_for_and_then_cleared(capsys):
    Solver("mastermind:5x6").solve(minimize="average", time_limit=0.1)
    assert capsys.readouterr().err == ""
    Solver("mastermind:5x6", progress=True).solve(minimize="average", time_limit=2)
    shown = capsys.readouterr().err
    assert " s: " in shown and shown.endswith(" \r")


def test_numpy_is_imported_only_for_arrays():
    code = "import sys, deduce_solver as d; d.Solver('nerdle:5').solve(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

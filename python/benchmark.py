"""Times the package beside the command line, and beside Doddle if that is installed. Run nothing else meanwhile."""

import argparse
import importlib.util
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from deduce_solver import Solver

OLD = "wordle-2021"
JOBS: dict[str, Callable[[], object]] = {
    "solve": lambda: Solver().solve(),
    f"solve --game {OLD} --minimize average": lambda: Solver(OLD).solve(minimize="average"),
    "eval -s entropy": lambda: Solver().evaluate("entropy"),
    "eval --game pokedle -s minimax": lambda: Solver("pokedle").evaluate("minimax"),
    "rank --by entropy": lambda: Solver().rank(),
    f"rank --game {OLD} --by entropy --words 2": lambda: Solver(OLD).rank(words=2),
}


def seconds(job: Callable[[], object]) -> float:
    """The median of as many runs as start within three seconds."""
    times: list[float] = []
    while sum(times) < 3:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command: str) -> None:
    """Runs a whole process."""
    subprocess.run(command, check=True, capture_output=True)


def regrets_per_second(game: str) -> float:
    """Two rows into games that open with CRANE and go on with any word that fits, for any guess or answer."""
    solver, rng = Solver(game, threads=1), random.Random(0)
    questions: list[tuple[str, list[tuple[str, str]]]] = []
    while len(questions) < 4000:
        secret = rng.choice(solver.answers)
        rows: list[tuple[str, str]] = []
        for turn in range(2):
            guess = rng.choice(solver.position(rows).candidates) if turn else "crane"
            rows.append((guess, solver.feedback(guess, secret)))
        if secret not in dict(rows):
            questions.append((rng.choice(rng.choice([solver.guesses, solver.answers])), rows))
    for question in questions[:2000]:
        solver.regret(*question)
    start = time.perf_counter()
    assert all(solver.regret(*question).exact for question in questions[2000:])
    return 2000 / (time.perf_counter() - start)


def main() -> None:
    """Prints each figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deduce", help="the command line's binary")
    binary = parser.parse_args().deduce
    for line, job in JOBS.items():
        theirs, ours = seconds(partial(run, binary, *line.split())), seconds(job)
        print(f"{line}: {theirs:.3f} s, and in Python {ours:.3f} s ({ours / theirs:.2f} times)", flush=True)
    bare, loaded = (
        seconds(partial(run, sys.executable, "-c", code)) for code in ("", "import deduce_solver")
    )
    print(f"import: {1000 * (loaded - bare):.0f} ms")
    for game in "wordle", OLD:
        print(f"regrets a second in {game}: {regrets_per_second(game):.0f}", flush=True)
    if importlib.util.find_spec("doddle"):
        ours = seconds(lambda: Solver(OLD).evaluate("entropy", first="salet"))
        peer = importlib.import_module("doddle").Doddle(solver_type="entropy", lazy_eval=False)
        theirs = seconds(lambda: peer.benchmark(guess="salet"))
        print(f"\nevery game by entropy: {ours:.3f} s, and Doddle {theirs:.1f} s ({theirs / ours:.0f} times)")


if __name__ == "__main__":
    main()

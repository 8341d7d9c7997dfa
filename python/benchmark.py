"""Times the package beside the command line, and beside Doddle if that is installed.

Run nothing else meanwhile. Start it with `python -P`, or the source beside it hides the installed package.
"""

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


def random_games(solver: Solver, count: int, opener: str | None, length: int) -> list[tuple[str, list[str]]]:
    """Secrets, each with guesses that are drawn from all the legal ones."""
    rng = random.Random(0)
    games = [(rng.choice(solver.answers), rng.choices(solver.guesses, k=length)) for _ in range(count)]
    return [(secret, [opener or guesses[0], *guesses[1:]]) for secret, guesses in games]


def batch(count: int, opener: str | None, turn: int) -> str:
    """The rate for random guesses on one turn, from a new solver, with a second for each."""
    solver = Solver(OLD)
    games = random_games(solver, count, opener, turn)
    positions = [[(own, solver.feedback(own, secret)) for own in guesses[:-1]] for secret, guesses in games]
    start = time.perf_counter()
    found = solver.regrets([guesses[-1] for _, guesses in games], positions, time_limit=1)
    return f"{count / (time.perf_counter() - start):.0f} a second, {found.exact.mean():.1%} exact"


def log(count: int) -> str:
    """The time for games of three guesses: CRANE and two random ones."""
    solver = Solver(OLD)
    games = [{"secret": secret, "guesses": own} for secret, own in random_games(solver, count, "crane", 3)]
    start = time.perf_counter()
    exact = statistics.mean(move["exact"] for move in solver.review_log(games).to_records())
    return f"{time.perf_counter() - start:.0f} s, {exact:.1%} exact"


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
    print(f"regrets one row in, after CRANE: {batch(2000, 'crane', 2)}", flush=True)
    print(f"regrets after two random rows: {batch(5000, None, 3)}", flush=True)
    print(f"a log of 10,000 games: {log(10_000)}", flush=True)


if importlib.util.find_spec("doddle"):
    ours = seconds(lambda: Solver(OLD).evaluate("entropy", first="salet"))
    peer = importlib.import_module("doddle").Doddle(solver_type="entropy", lazy_eval=False)
    theirs = seconds(lambda: peer.benchmark(guess="salet"))
    print(f"\nevery game by entropy: {ours:.3f} s, and Doddle {theirs:.1f} s ({theirs / ours:.0f} times)")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times deduce beside other solvers, whole process, and prints a Markdown table.

Example: scripts/compare.py --selby path/to/wordle worst
Jobs whose peer is not given are timed alone. Run nothing else meanwhile.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LISTS = ROOT / "data" / "wordle"
OLD = "--game wordle-2021"
SELBY_OLD = "-a {lists}/guesses-2021.txt -h {lists}/answers-2021.txt"
SELBY_OLD_ALL = "-a {lists}/guesses-2021.txt -h {lists}/guesses-2021.txt"
PEERS = {"selby": "the `wordle` binary of alex1770/wordle"}


@dataclass(frozen=True)
class Job:
    group: str
    ours: str
    peer: str = ""
    theirs: str = ""


JOBS = [
    Job("worst", "solve --proof default.proof"),
    Job("worst", "verify default.proof"),
    Job("worst", f"solve {OLD} --proof old.proof", "selby", f"{SELBY_OLD} -d -g4"),
    Job("worst", "verify old.proof"),
    Job("worst", f"solve {OLD} --kernel avx2"),
    Job("worst", f"solve {OLD} --kernel portable"),
    Job("worst", f"solve {OLD} --all-answers --max-guesses 5", "selby", f"{SELBY_OLD_ALL} -d -g5"),
    Job("worst", "solve --all-answers --proof all.proof"),
    Job("worst", "verify all.proof"),
]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    finished: bool


def run_once(command: list[str], folder: str, cap: float) -> Timing:
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    timer = threading.Timer(cap, process.kill)
    timer.start()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    timer.cancel()
    # Exit code 1 is deduce's "impossible".
    if seconds < cap and os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"failed: {' '.join(command)}")
    return Timing(seconds, usage.ru_maxrss / 1000, seconds < cap)


def measure(binary: Path, arguments: str, folder: str, cap: float) -> Timing:
    """The median of up to 21 runs, or of as many as start within five seconds."""
    command = [str(binary.resolve()), *(word.format(lists=LISTS) for word in arguments.split())]
    runs = [run_once(command, folder, cap)]
    while len(runs) < 21 and sum(run.seconds for run in runs) < 5:
        runs.append(run_once(command, folder, cap))
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(seconds, max(run.megabytes for run in runs), runs[0].finished)


def text(timing: Timing) -> str:
    time = f"{timing.seconds * 1000:.0f} ms" if timing.seconds < 1 else f"{timing.seconds:.3g} s"
    return time if timing.finished else f"unfinished at {time}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", help=f"any of {sorted({job.group for job in JOBS})}")
    parser.add_argument("--deduce", type=Path, default=ROOT / "target" / "release" / "deduce")
    parser.add_argument("--cap", type=float, default=570, help="seconds after which a run is stopped")
    for peer, what in PEERS.items():
        parser.add_argument(f"--{peer}", type=Path, help=what)
    options = parser.parse_args()

    print("| Command | deduce | Memory | Peer | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for job in (job for job in JOBS if job.group in options.groups or not options.groups):
            ours = measure(options.deduce, job.ours, folder, options.cap)
            peer = ratio = ""
            if binary := getattr(options, job.peer, None):
                theirs = measure(binary, job.theirs, folder, options.cap)
                peer = f"{job.peer}: {text(theirs)}"
                ratio = f"{'' if theirs.finished else 'over '}{theirs.seconds / ours.seconds:.3g}"
            print(f"| `{job.ours}` | {text(ours)} | {ours.megabytes:.0f} MB | {peer} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()

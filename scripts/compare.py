#!/usr/bin/env python3
"""Times deduce beside other solvers, whole process, and prints a Markdown table.

Example: scripts/compare.py --selby path/to/wordle worst
Jobs whose peer is not given are timed alone. Run nothing else meanwhile.
"""

import argparse
import os
import re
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
AVERAGE = "--minimize average"
LOSSES = "--minimize losses --max-guesses"
DOMSLEEE = "--guesses ext/wordle-guesses.txt --answers ext/wordle-answers.txt -Seartolsinc"
SELBY = "-a {lists}/guesses.txt -h {lists}/answers.txt"
SELBY_OLD = "-a {lists}/guesses-2021.txt -h {lists}/answers-2021.txt"
SELBY_OLD_ALL = "-a {lists}/guesses-2021.txt -h {lists}/guesses-2021.txt"
PEERS = {
    "selby": "the `wordle` binary of alex1770/wordle",
    "tseng": "the `wordlers` binary of petertseng/wordle-rs",
    "ramsey": "the `first` binary of claytonwramsey/wordle_simd",
    "domsleee": "the `solve` binary of domsleee/wordle",
    "mmstrat": "the `mmstrat` binary of icare4mm/mastermind-strategy",
    "magruder": "the binary of mikemag/Mastermind, built for Knuth's rule on 5 pins and 8 colours",
}


@dataclass(frozen=True)
class Job:
    group: str
    ours: str
    peer: str = ""
    theirs: str = ""


JOBS = [
    Job("worst", "solve --proof default.proof"),
    Job("worst", "verify default.proof"),
    Job("worst", f"solve {OLD}", "selby", f"{SELBY_OLD} -d -g4"),
    Job("worst", f"solve {OLD} --proof old.proof"),
    Job("worst", "verify old.proof"),
    Job("worst", f"solve {OLD} --kernel portable"),
    Job("worst", f"solve {OLD} --all-answers --max-guesses 5", "selby", f"{SELBY_OLD_ALL} -d -g5"),
    Job("worst", "solve --all-answers --proof all.proof"),
    Job("worst", "verify all.proof"),
    Job("worst", f"solve {OLD} --mode hard", "selby", f"{SELBY_OLD} -H -d -g5"),
    Job("eval", f"eval {OLD} -s expected-size --first salet", "tseng", "salet"),
    Job("eval", "rank --by entropy", "ramsey", "{lists}/answers.txt {lists}/guesses.txt"),
    Job("eval", "eval -s entropy"),
    Job("eval", "eval -s minimax"),
    Job("eval", "eval -s blend"),
    Job("eval", "eval -s expected-size"),
    Job("eval", "eval --all-answers -s entropy"),
    Job("eval", "eval --all-answers -s minimax"),
    Job("eval", "eval --all-answers -s expected-size"),
    Job("eval", "eval --game nerdle -s entropy"),
    Job("eval", "eval --game german:6 -s entropy"),
    Job("eval", "hint --game nerdle"),
    Job("eval", f"rank {OLD} --by entropy --words 2"),
    Job("eval", f"rank {OLD} --by play -s most-parts"),
    Job("average", f"solve {OLD} {AVERAGE} --first salet", "selby", f"{SELBY_OLD} -w salet"),
    Job("average", f"solve {AVERAGE} --first tarse", "selby", f"{SELBY} -w tarse"),
    Job("average", f"solve {OLD} {AVERAGE} --mode hard --first salet", "selby", f"{SELBY_OLD} -H -w salet"),
    Job("average", f"solve {OLD} {AVERAGE}"),
    Job("average", f"solve {OLD} {AVERAGE} --threads 1"),
    Job("average", f"solve {OLD} {AVERAGE} --proof average.proof"),
    Job("average", "verify average.proof"),
    Job("average", f"solve {OLD} {AVERAGE} --mode hard"),
    Job("average", f"solve {AVERAGE}"),
    Job("long", f"solve {AVERAGE} --mode hard"),
    Job("long", f"solve {AVERAGE} --weights common"),
    Job("long", f"solve {OLD} {LOSSES} 4"),
    Job("long", "rank --mode hard --by safe"),
    Job("long", f"eval {OLD} --boards 2 -s most-parts:endgame=150"),
    Job("alike", f"solve {AVERAGE} --answers aes.txt --guesses {{lists}}/guesses.txt"),
    Job("alike", f"solve {OLD} {AVERAGE} --all-answers tarns=BBBBG"),
    Job("alike", f"solve {OLD} {AVERAGE} --all-answers --first tarns", "selby", f"{SELBY_OLD_ALL} -w tarns"),
    Job("weights", f"solve {OLD} {AVERAGE} --weights common --first salet"),
    Job("weights", f"solve {OLD} {AVERAGE} --weights common"),
    Job("weights", "eval --weights common -s entropy"),
    Job("weights", f"solve {OLD} {LOSSES} 3"),
    Job("weights", f"solve {OLD} {LOSSES} 4 --first raced", "domsleee", f"{DOMSLEEE} -g4 -I17 -w raced"),
    Job("modes", "solve --mode hard", "selby", f"{SELBY} -H -d -g5"),
    Job("modes", "solve --mode hard --proof hard.proof"),
    Job("modes", "verify hard.proof"),
    Job("modes", "solve --mode strict --proof strict.proof"),
    Job("modes", "verify strict.proof"),
    Job("modes", f"solve {OLD} --mode strict"),
    Job("modes", "solve --game english:7"),
    Job("modes", "solve --all-answers --mode hard"),
    Job("modes", f"rank {OLD} --by safe --max-guesses 5"),
    Job("boards", f"eval {OLD} --boards 2 -s most-parts"),
    Job("boards", f"eval {OLD} --boards 2 -s most-parts:endgame=50"),
    Job("boards", f"eval {OLD} --boards 4 -s most-parts"),
    Job("boards", f"eval {OLD} --boards 4 -s entropy:open=salet"),
    Job("boards", f"hint {OLD} --boards 4"),
    Job("boards", f"hint {OLD} --boards 8"),
    Job("games", f"solve --game mastermind:4x6 {AVERAGE}", "mmstrat", "-r mm -s optimal -S"),
    Job("games", f"solve --game mastermind:4x7 {AVERAGE}", "mmstrat", "-r p4c7r -s optimal -S"),
    Job("games", "solve --game bulls-cows"),
    Job("games", f"solve --game bulls-cows {AVERAGE}"),
    Job("games", "eval --game mastermind:5x8 -s minimax", "magruder"),
    Job("games", "solve --game pokedle"),
    Job("games", f"solve --game pokedle {AVERAGE}"),
    Job("games", "solve --game nerdle"),
    Job("games", f"solve --game primel {AVERAGE}"),
]


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    finished: bool


def run_once(command: list[str], folder: Path, cap: float) -> Timing:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.DEVNULL)
        timer = threading.Timer(cap, process.kill)
        timer.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        timer.cancel()
        output.seek(0)
        # Ramsey's program times many graders in one run. Only the fastest of them counts.
        graders = [float(ms) / 1000 for ms in re.findall(r"find best word: ([\d.]+)ms", output.read())]
    # Exit code 1 is deduce's "impossible".
    if seconds < cap and os.waitstatus_to_exitcode(status) not in (0, 1):
        raise SystemExit(f"failed: {' '.join(command)}")
    return Timing(min(graders, default=seconds), usage.ru_maxrss / 1000, seconds < cap)


def measure(binary: Path, arguments: str, folder: Path, cap: float) -> Timing:
    """The median of up to 21 runs, or of as many as start within three seconds."""
    command = [str(binary.resolve()), *(word.format(lists=LISTS) for word in arguments.split())]
    end = time.perf_counter() + 3
    runs = [run_once(command, folder, cap)]
    while len(runs) < 21 and time.perf_counter() < end:
        runs.append(run_once(command, folder, cap))
    seconds = statistics.median(run.seconds for run in runs)
    return Timing(seconds, max(run.megabytes for run in runs), runs[0].finished)


def checkout(binary: Path) -> Path:
    """Some peers read files from the top of their checkout."""
    folders = binary.resolve().parents
    return next((folder for folder in folders if (folder / ".git").exists()), folders[0])


def text(timing: Timing) -> str:
    time = f"{timing.seconds * 1000:.0f} ms" if timing.seconds < 1 else f"{timing.seconds:.3g} s"
    return time if timing.finished else f"unfinished at {time}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("groups", nargs="*", help=f"any of {sorted({job.group for job in JOBS})}")
    parser.add_argument("--deduce", type=Path, default=ROOT / "target" / "release" / "deduce")
    parser.add_argument("--cap", type=float, default=900, help="seconds after which our run is stopped")
    parser.add_argument("--peer-cap", type=float, default=60, help="the same for a peer")
    for peer, what in PEERS.items():
        parser.add_argument(f"--{peer}", type=Path, help=what)
    options = parser.parse_args()

    print("| Command | deduce | Memory | Peer | Ratio |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        alike = re.findall(r"^.a.es\n", (LISTS / "guesses.txt").read_text(), re.MULTILINE)
        Path(folder, "aes.txt").write_text("".join(alike))
        for job in (job for job in JOBS if job.group in options.groups or not options.groups):
            ours = measure(options.deduce, job.ours, Path(folder), options.cap)
            peer = ratio = ""
            if binary := getattr(options, job.peer, None):
                theirs = measure(binary, job.theirs, checkout(binary), options.peer_cap)
                peer = f"{job.peer}: {text(theirs)}"
                ratio = f"{'' if theirs.finished else 'over '}{theirs.seconds / ours.seconds:.3g}"
            print(f"| `{job.ours}` | {text(ours)} | {ours.megabytes:.0f} MB | {peer} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()

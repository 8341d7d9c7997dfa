#!/usr/bin/env python3
"""Rewrites data/book.csv, the openers that `hint` knows without a search. Takes about ten minutes.

Build the release binary first, and again afterwards.
"""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORDLES = [(game, mode) for game in ("wordle", "wordle-2022", "wordle-2021") for mode in ("normal", "hard")]
OTHERS = [("pokedle", "normal")]


def main() -> None:
    binary = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target" / "release" / "deduce")
    lines = ["game,mode,opener,total,worst"]
    for game, mode in WORDLES + OTHERS:
        command = [binary, "rank", "--game", game, "--mode", mode, "--by", "optimal", "--top", "3", "--json"]
        for row in json.loads(subprocess.check_output(command))["rows"]:
            lines.append(f"{game},{mode},{row['guesses'][0]},{row['total']},{row['worst']}")
    (ROOT / "data" / "book.csv").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

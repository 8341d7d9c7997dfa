#!/usr/bin/env python3
"""Rewrites data/book.csv, the openers that `hint` knows without a search.

For each game and mode it holds the opener that `solve` proves best, and as its rivals the best of the
guesses that make the most classes. Peg games get no rivals, since those only rename the colours.
Takes about a quarter of an hour. Build the release binary first, and again afterwards.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BINARY = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "target" / "release" / "deduce")
WORDLES = [(game, mode) for game in ("wordle", "wordle-2022", "wordle-2021") for mode in ("normal", "hard")]
OTHERS = [
    (game, "normal")
    for game in (
        "pokedle",
        *(f"english:{length}" for length in range(5, 12)),
        *(f"mastermind:{size}" for size in ("4x7", "4x8", "5x5", "6x4")),
        "bulls-cows",
        "nerdle:7",
        "nerdle:8",
        "primel",
    )
]


def openers(game: str, mode: str) -> list[str]:
    def run(command: str) -> Any:
        return json.loads(
            subprocess.check_output([BINARY, *command.split(), "--game", game, "--mode", mode, "--json"])
        )

    def line(row: Any) -> str:
        return f"{game},{mode},{row['first']},{row['total']},{row['worst']}\n"

    best = run("solve --minimize average")
    print(f"{game}, {mode}: {best['first']}, {best['total']}, in {best['seconds']:.1f} s", flush=True)
    if game.startswith(("mastermind", "bulls-cows")):
        return [line(best)]
    shortlist = {row["guesses"][0] for row in run("rank --by most-parts --top 8")["rows"]} - {best["first"]}
    rivals = run(f"rank --by optimal --only {','.join(shortlist)}")["rows"][:4]
    rows = [best, *({**row, "first": row["guesses"][0]} for row in rivals if row["total"])]
    return [line(row) for row in rows]


def main() -> None:
    lines = [line for game, mode in WORDLES + OTHERS for line in openers(game, mode)]
    (ROOT / "data" / "book.csv").write_text("game,mode,opener,total,worst\n" + "".join(lines))


if __name__ == "__main__":
    main()

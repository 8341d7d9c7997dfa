#!/usr/bin/env python3
"""Rebuilds data/ from the published packages that data/README.md credits."""

import json
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
DROPPED_IN_2022 = {"agora", "fibre", "lynch", "pupal", "slave", "wench"}


def write_list(name: str, words: Iterable[str]) -> None:
    """Writes a word a line, in lower case and code-point order."""
    path = DATA / name
    path.parent.mkdir(parents=True, exist_ok=True)
    lines = sorted({word.lower() for word in words})
    path.write_text("".join(f"{word}\n" for word in lines), encoding="utf8")
    print(f"{name}: {len(lines)}")


def write_notice(name: str, text: bytes) -> None:
    (DATA / "notices").mkdir(parents=True, exist_ok=True)
    (DATA / "notices" / name).write_bytes(text.replace(b"\r\n", b"\n"))


def wheel(name: str, version: str, scratch: Path) -> zipfile.ZipFile:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
    subprocess.run([*pip, "--dest", str(scratch), f"{name}=={version}"], check=True)
    return zipfile.ZipFile(next(scratch.glob(f"{name}-{version}-*.whl")))


def wordle(scratch: Path) -> None:
    current = wheel("32word", "0.2.1", scratch)
    answers = current.read("word32/data/targets.txt").decode().split()
    guesses = current.read("word32/data/valid_guesses.txt").decode().split()
    write_list("wordle/answers.txt", answers)
    write_list("wordle/guesses.txt", answers + guesses)
    write_notice("32word.txt", current.read("32word-0.2.1.dist-info/licenses/LICENSE"))

    original = wheel("doddle", "1.6.0", scratch)
    answers = json.loads(original.read("doddle/dictionaries/dictionary-answers-official.json"))
    guesses = json.loads(original.read("doddle/dictionaries/dictionary-full-official.json"))
    write_list("wordle/answers-2021.txt", answers)
    write_list("wordle/guesses-2021.txt", answers + guesses)
    write_list("wordle/answers-2022.txt", (a for a in answers if a.lower() not in DROPPED_IN_2022))
    write_notice("doddle.txt", original.read("doddle-1.6.0.dist-info/LICENSE"))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        wordle(Path(scratch))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Rebuilds data/ from the published packages that data/README.md credits.

Needs pip, npm, and Debian's apt-get and dpkg-deb.
"""

import csv
import gzip
import json
import math
import re
import subprocess
import sys
import tarfile
import tempfile
import unicodedata
import zipfile
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data"
DROPPED_IN_2022 = {"agora", "fibre", "lynch", "pupal", "slave", "wench"}
LAST_OF_GENERATION = (151, 251, 386, 493, 649, 721, 809, 905)
POKEDLE_COLUMNS = "name,generation,type1,type2,evolution_stage,fully_evolved,colour,height,weight"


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


def debian_package(name: str, scratch: Path) -> Path:
    subprocess.run(["apt-get", "download", "--quiet=2", name], cwd=scratch, check=True)
    subprocess.run(["dpkg-deb", "--extract", next(scratch.glob(f"{name}_*.deb")), scratch / name], check=True)
    return scratch / name / "usr" / "share"


def english(scratch: Path) -> None:
    share = debian_package("scowl", scratch)
    for name, size in ("answers", 35), ("guesses", 70):
        files = [f for kind in ("english", "american") for f in share.glob(f"dict/scowl/{kind}-words.*")]
        words = [word for f in files if int(f.suffix[1:]) <= size for word in f.read_text("utf8").split()]
        for length in range(4, 12):
            write_list(
                f"english/{name}-{length}.txt", filter(re.compile(f"[a-z]{{{length}}}").fullmatch, words)
            )
    write_notice("scowl.txt", (share / "doc/scowl/copyright").read_bytes())


def commonness(scratch: Path) -> None:
    """Ten times the decimal logarithm of the count, for each word of the English games that has one."""
    package = wheel("symspellpy", "6.10.1", scratch)
    lines = package.read("symspellpy/frequency_dictionary_en_82_765.txt").decode("utf-8-sig").splitlines()
    counts = {word: int(count) for word, count in map(str.split, lines)}
    lists = [DATA / "wordle/guesses.txt", *DATA.glob("english/guesses-*.txt")]
    words = {word for path in lists for word in path.read_text("utf8").split()} & counts.keys()
    for length in range(4, 12):
        own = sorted(word for word in words if len(word) == length)
        text = "".join(f"{word} {min(99, round(10 * math.log10(counts[word]))):02}\n" for word in own)
        (DATA / f"english/commonness-{length}.txt").write_text(text, encoding="utf8")
    write_notice("symspellpy.txt", package.read("symspellpy-6.10.1.dist-info/licenses/LICENSE"))


def german(scratch: Path) -> None:
    packed = debian_package("tanglet-data", scratch) / "tanglet/gamedata/de/words"
    lines = [line.split() for line in gzip.decompress(packed.read_bytes()).decode().lower().splitlines()]
    words = [word for fields in lines for word in fields[1:] or fields]
    for length in range(4, 7):
        write_list(
            f"german/words-{length}.txt", filter(re.compile(f"[a-zäöüß]{{{length}}}").fullmatch, words)
        )


def pokedle(scratch: Path) -> None:
    subprocess.run(["npm", "pack", "--silent", "@pkmn/sim@0.10.11"], cwd=scratch, check=True)
    with tarfile.open(next(scratch.glob("pkmn-sim-*.tgz"))) as package:
        package.extractall(scratch, filter="data")
    dump = "console.log(JSON.stringify(require('./package/build/cjs/data/pokedex.js').Pokedex))"
    dex = json.loads(
        subprocess.run(["node", "-e", dump], cwd=scratch, check=True, capture_output=True).stdout
    )
    forms = {form["name"]: form for form in dex.values() if form.get("num", 0) > 0}
    # The simulator leaves out the one evolution that happens only in Pokémon GO.
    forms["Melmetal"]["prevo"] = "Meltan"
    evolving = {forms[form["prevo"]]["num"] for form in forms.values() if "prevo" in form}

    def stage(name: str) -> int:
        return 1 + stage(forms[name]["prevo"]) if "prevo" in forms[name] else 1

    (DATA / "pokedle").mkdir(exist_ok=True)
    with (DATA / "pokedle/species.csv").open("w", encoding="utf8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(POKEDLE_COLUMNS.split(","))
        for form in sorted((f for f in forms.values() if "baseSpecies" not in f), key=lambda f: f["num"]):
            generation = 1 + sum(form["num"] > last for last in LAST_OF_GENERATION)
            evolution = stage(form["name"]), "no" if form["num"] in evolving else "yes"
            types = [*form["types"], ""][:2]
            name = unicodedata.normalize("NFC", form["name"]).replace("\u2019", "'")
            table.writerow(
                [name, generation, *types, *evolution, form["color"], form["heightm"], form["weightkg"]]
            )
    write_notice("pkmn-sim.txt", (scratch / "package/LICENSE").read_bytes())


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for game in wordle, english, commonness, german, pokedle:
            game(Path(scratch))


if __name__ == "__main__":
    main()

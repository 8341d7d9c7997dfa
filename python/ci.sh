#!/usr/bin/env bash
# Builds the wheel, installs it in a fresh environment, and checks it there. The tests need `target/debug/deduce`.
set -euo pipefail
cd "$(dirname "$0")"

work=$(realpath ..)/target/python
python3 -m venv --clear "$work"
PATH=$work/bin:$PATH
pip install --quiet --constraint ../.ci/linters.txt maturin mypy ruff
maturin build --release --locked --out "$work/wheels"
contents=$(python -m zipfile --list "$work"/wheels/*.whl)
[[ $contents == *licenses/notices/crates.txt*licenses/notices/scowl.txt* ]]
pip install --quiet "$(echo "$work"/wheels/*.whl)[test]"

ruff check --no-cache
ruff format --no-cache --check
mypy --cache-dir "$work/mypy" deduce_solver deduce_wordle examples benchmark.py

# From another folder, so that the package is the installed one.
here=$PWD
cd "$work"
python -m mypy.stubtest deduce_solver._engine
pytest -p no:cacheprovider "$here/tests" --doctest-glob=python.md "$here/../docs/python.md" -c "$here/pyproject.toml"
jupyter execute "$here/examples/strategies.ipynb"

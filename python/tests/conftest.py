import json
import os
import subprocess
from pathlib import Path

import pytest

from deduce_solver import Solver

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def old():
    return Solver("wordle-2021")


@pytest.fixture
def small():
    return Solver(["bills", "dills", "fills", "hills"], guesses=["bandh"])


@pytest.fixture(scope="session")
def command():
    """Runs the command line that `cargo test` has built, or the one in DEDUCE, and returns its JSON."""
    binary = os.environ.get("DEDUCE", ROOT / "target" / "debug" / "deduce")
    return lambda line: json.loads(
        subprocess.run([binary, *line.split(), "--json"], capture_output=True, check=False).stdout
    )

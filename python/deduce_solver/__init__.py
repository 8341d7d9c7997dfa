"""Provably optimal strategies for Wordle, Mastermind and other guessing games.

Start with a `Solver`:

>>> Solver("wordle").hint(["tarse=BBYBB", "colin=BYBYB"]).best
'prior'
"""

from . import _engine
from .batches import Benchmark, LoggedGame, LogReview, Move, Regrets
from .errors import (
    ContradictionError,
    DeduceError,
    FileError,
    InputError,
    InputWarning,
    Interrupted,
    StoppedError,
    TooLargeError,
)
from .files import Playbook, Proof, Tree
from .position import Position
from .results import (
    Advice,
    Audit,
    Board,
    Catalogue,
    Choice,
    Comparison,
    Description,
    Evaluation,
    Listing,
    Progress,
    Ranked,
    Ranking,
    Regret,
    Review,
    Solution,
    Suspect,
    Trap,
    Turn,
)
from .solver import Solver, catalogue, verify

__version__: str = _engine.VERSION
LICENCES: str = _engine.LICENCES
"""The notices of the code and of the built-in lists."""

__all__ = [
    "LICENCES",
    "Advice",
    "Audit",
    "Benchmark",
    "Board",
    "Catalogue",
    "Choice",
    "Comparison",
    "ContradictionError",
    "DeduceError",
    "Description",
    "Evaluation",
    "FileError",
    "InputError",
    "InputWarning",
    "Interrupted",
    "Listing",
    "LogReview",
    "LoggedGame",
    "Move",
    "Playbook",
    "Position",
    "Progress",
    "Proof",
    "Ranked",
    "Ranking",
    "Regret",
    "Regrets",
    "Review",
    "Solution",
    "Solver",
    "StoppedError",
    "Suspect",
    "TooLargeError",
    "Trap",
    "Tree",
    "Turn",
    "catalogue",
    "verify",
]

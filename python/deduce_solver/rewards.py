"""A reward for each move of a player that reads and writes text, such as a language model.

A win or a green tile is mostly luck. Regret is what the move itself cost: how many more guesses the game is
expected to take than after the best move, and how much likelier it is to be lost. The texts are TextArena's.
"""

import re
from collections.abc import Sequence
from typing import Any

from .batches import Move
from .options import Rows
from .solver import Solver

LOST_GAME = 5.0
"""What a lost game costs, in guesses. A move is charged for the chance of that which it adds."""
INVALID = -2.0 - LOST_GAME
"""The reward for a move that names no legal word, or repeats one. No other move gets less."""


def guess_in(action: str) -> str:
    """The first word in brackets, or nothing."""
    found = re.search(r"\[(\w+)\]", action)
    return found[1].lower() if found else ""


def shown(guess: str, feedback: str) -> str:
    """A row as two lines: the letters, and under them G, Y or X."""
    return f"{' '.join(guess.upper())}\n{' '.join(feedback.replace('B', 'X'))}"


def rows_in(observation: str) -> list[tuple[str, str]]:
    """The rows that are `shown` in a text."""
    found = re.findall(r"^((?:\w )+\w)\n((?:[GYX] )+[GYX])$", observation, re.MULTILINE)
    return [
        (word.replace(" ", "").lower(), marks.replace(" ", "").replace("X", "B")) for word, marks in found
    ]


def rewards(solver: Solver, actions: Sequence[str], positions: Sequence[Rows], **rules: Any) -> list[float]:
    """Zero for each action that is the best at its position, and less for any other.

    `rules` are those of `Solver.regrets`. A move that `time_limit` is too short for is charged
    only what it is proven to cost.
    """
    moves = solver.regrets(map(guess_in, actions), positions, **rules)
    return [_reward(move) for move in moves]


def _reward(move: Move) -> float:
    if move.least_loss is None or move.repeated:
        return INVALID
    return max(INVALID, 0.0 - move.least_loss - LOST_GAME * (move.chance_lost or 0.0))

"""A reward for each move of a Wordle player, such as a language model: minus the guess's exact regret.

A win or a green tile is mostly luck. Regret is what the move itself cost: how many more guesses the game is
expected to take than after the best move, and how much likelier it is to be lost. The game loop has the shape
of TextArena's, where an agent reads text and answers with a word in brackets.
"""

import random
import re
from collections.abc import Callable

from deduce_solver import InputError, Solver

Rows = list[tuple[str, str]]
Agent = Callable[[str], str]

LOST_GAME = 5.0
"""What a lost game costs, in guesses. A move is charged for the chance of that which it adds."""
INVALID = -2.0 - LOST_GAME
"""The reward for a move that names no legal word. No legal one costs more than a wasted guess and the game."""


def guess_in(action: str) -> str:
    """The last word in brackets, or nothing."""
    return "".join(re.findall(r"\[(\w+)\]", action)[-1:])


def reward(solver: Solver, rows: Rows, action: str) -> float:
    """Zero for the best move after `rows`, and less for any other."""
    try:
        regret = solver.regret(guess_in(action), rows)
    except InputError:
        return INVALID
    return 0.0 - regret.loss - LOST_GAME * regret.chance_lost


class WordleEnv:
    """One game of six turns. An invalid move uses one up."""

    def __init__(self, solver: Solver, secret: str) -> None:
        self.rows: Rows = []
        self._solver, self._secret = solver, secret
        self._transcript = ["Guess the word of five letters. Put your guess in brackets."]

    def get_observation(self) -> str:
        """All that the player has been told."""
        return "\n".join(self._transcript)

    def step(self, action: str) -> bool:
        """Plays one move, and says whether the game is over."""
        guess = guess_in(action).lower()
        if guess in self._solver.guesses:
            self.rows.append((guess, self._solver.feedback(guess, self._secret)))
            self._transcript.append(f"{guess}: {self.rows[-1][1]}")
        else:
            self._transcript.append("That is not a word.")
        return guess == self._secret or len(self._transcript) > 6


def casual_agent(solver: Solver, rng: random.Random) -> Agent:
    """Stands in for a model: it opens with CRANE, and then plays any word that fits what it has read."""

    def act(observation: str) -> str:
        rows = re.findall(r"(\w+): ([BYG]{5})", observation)
        return f"I will try [{rng.choice(solver.position(rows).candidates) if rows else 'crane'}]."

    return act


def main() -> None:
    """Plays a few games, and prints each move's reward."""
    solver, rng = Solver("wordle-2021"), random.Random(1)
    agent = casual_agent(solver, rng)
    for secret in rng.sample(solver.answers, 3):
        env, done = WordleEnv(solver, secret), False
        print(f"The secret is {secret}.")
        while not done:
            action = agent(env.get_observation())
            print(f"  {action:<22}{reward(solver, env.rows, action):+.3f}")
            done = env.step(action)


if __name__ == "__main__":
    main()

"""Plays TextArena's Wordle, and prints the reward of each move: minus its exact regret.

It needs the extra `textarena`, which fetches its word lists from NLTK on first use.
"""

import random
from collections.abc import Callable
from typing import Any

import textarena

from deduce_solver import Solver
from deduce_solver.rewards import rewards, rows_in

Agent = Callable[[str], str]


def solver_for(env: Any) -> Solver:
    """The game that `env` plays: its own secrets, and every word that it accepts."""
    words = (word for word in env.dictionary.get_all_words() if len(word) == env.word_length)
    guesses = sorted(word for word in words if word.isascii() and word.isalpha() and word.islower())
    answers = sorted({word for word in env.word_list if word.islower()})
    return Solver(answers=answers, guesses=guesses, max_guesses=env.num_guesses)


def play(env: Any, solver: Solver, agent: Agent, seed: int) -> list[tuple[str, float]]:
    """Each action of one game, with its reward. After an invalid one, the game allows one more try."""
    env.reset(num_players=1, seed=seed)
    actions, positions, done = [], [], False
    while not done:
        _, observation = env.get_observation()
        positions.append(rows_in(observation))
        actions.append(agent(observation))
        done, _ = env.step(actions[-1])
    return list(zip(actions, rewards(solver, actions, positions), strict=True))


def casual_agent(solver: Solver, rng: random.Random) -> Agent:
    """Stands in for a model: it plays any word that fits what it has read."""
    return lambda observation: f"I will try [{rng.choice(solver.position(rows_in(observation)).candidates)}]."


def main() -> None:
    """Plays a few games."""
    solver = solver_for(textarena.make("Wordle-v0"))
    agent = casual_agent(solver, random.Random(1))
    for seed in range(3):
        print(f"Game {seed + 1}")
        for action, reward in play(textarena.make("Wordle-v0"), solver, agent, seed):
            print(f"  {action:<22}{reward:+.3f}")


if __name__ == "__main__":
    main()

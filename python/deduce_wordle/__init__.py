"""Wordle for `verifiers`, with the exact regret of the moves as a reward. It needs the extra `verifiers`."""

import asyncio
import random
from collections.abc import Iterator
from functools import cache
from typing import Any

import verifiers.v1 as vf

from deduce_solver import Solver
from deduce_solver.rewards import guess_in, rewards, shown

__all__ = ["WordleEnv", "WordleTaskset"]

PROMPT = """\
Find the secret word of {length} letters in {turns} guesses. Write each guess in square brackets.
Under each of its letters you then see G for the right place, Y for another place, or X for neither."""


@cache
def _solver(game: str) -> Solver:
    return Solver(game, progress=False)


class WordleConfig(vf.TasksetConfig):
    """A built-in word game, and the seed for the order of its answers."""

    game: str = "wordle-2021"
    turns: int = 6
    seed: int = 0


class WordleData(vf.TaskData):
    """One game."""

    game: str
    turns: int
    secret: str


class WordleTask(vf.Task[WordleData, vf.State, vf.TaskConfig]):
    """To find one secret."""


class WordleTaskset(vf.Taskset[WordleTask, WordleConfig]):
    """A task for each answer."""

    def load(self) -> Iterator[WordleTask]:
        """The tasks, shuffled."""
        game, turns = self.config.game, self.config.turns
        answers = _solver(game).answers
        for number, secret in enumerate(random.Random(self.config.seed).sample(answers, len(answers))):
            prompt = PROMPT.format(length=len(secret), turns=turns)
            data = WordleData(name=f"{game} {number}", prompt=prompt, game=game, turns=turns, secret=secret)
            yield WordleTask(data, self.config.task)


class WordleEnvConfig(vf.EnvConfig):
    """The player, and the seconds that valuing one move may take."""

    player: vf.AgentConfig = vf.AgentConfig()
    time_limit: float | None = 10.0


class WordleEnv(vf.Env[WordleEnvConfig]):
    """The reward `regret` is the sum over the moves. Two invalid moves in a row end the game."""

    async def run(self, task: Any, agents: Any) -> None:
        """Plays one game."""
        solver, secret = _solver(task.data.game), task.data.secret
        played: dict[str, str] = {}
        actions: list[str] = []
        positions: list[dict[str, str]] = []
        async with agents.player.interaction(task) as interaction:
            segment, may_retry = await interaction.turn(), True
            while not segment.terminated:
                actions.append(segment.last_reply)
                positions.append(dict(played))
                guess = guess_in(segment.last_reply)
                if guess in solver.guesses and guess not in played:
                    played[guess] = solver.feedback(guess, secret)
                    reply, may_retry = shown(guess, played[guess]), True
                elif may_retry:
                    reply, may_retry = "That is not a new word in brackets. You have one more try.", False
                else:
                    break
                if secret in played or len(played) == task.data.turns:
                    break
                segment = await interaction.turn(reply)
        limited = {"time_limit": self.config.time_limit, "max_guesses": task.data.turns}
        each = await asyncio.to_thread(rewards, solver, actions, positions, **limited)
        interaction.trace.record_reward("regret", sum(each), 1.0)
        interaction.trace.info |= {"move_rewards": each, "won": secret in played}

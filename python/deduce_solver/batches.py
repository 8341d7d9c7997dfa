"""The results of questions about many moves, and of timing a kernel."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from ._result import Listed, Result

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Move(Result):
    """A guess, and what is known of its regret. A figure that is not exact is `None`."""

    guess: str
    fault: str | None
    """Why it has no figures, such as that it is not a legal word."""
    repeated: bool
    best: str | None
    """The best guess, or the best found."""
    exact: bool
    loss: float | None
    least_loss: float | None
    most_loss: float | None
    """The true loss lies between these two, whether or not the time was enough."""
    chance_lost: float | None


def _column(name: str, kind: type = float) -> Any:
    def array(moves: Regrets) -> NDArray[Any]:
        import numpy as np

        return np.array([getattr(move, name) for move in moves], dtype=kind)

    return cached_property(array)


class Regrets(Listed[Move]):
    """The result of `Solver.regrets`: each `Move`, and their figures as arrays with NaN for `None`."""

    _parts: ClassVar = {"moves": Move}
    _table = "moves"

    moves: list[Move]
    loss: NDArray[np.float64] = _column("loss")
    least_loss: NDArray[np.float64] = _column("least_loss")
    most_loss: NDArray[np.float64] = _column("most_loss")
    chance_lost: NDArray[np.float64] = _column("chance_lost")
    exact: NDArray[np.bool_] = _column("exact", bool)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Regrets) and other.moves == self.moves


class LoggedGame(Result):
    """One game of a `LogReview`."""

    _parts: ClassVar = {"moves": Move}
    _table = "moves"

    line: int
    id: str | None
    ending: Literal["won", "lost", "cut_short", "unreadable"]
    fault: str | None
    """Why it is unreadable, if it is."""
    moves: list[Move]


class LogReview(Listed[LoggedGame]):
    """The result of `Solver.review_log`."""

    _parts: ClassVar = {"games": LoggedGame}
    _table = "games"

    games: list[LoggedGame]

    def to_records(self) -> list[dict[str, Any]]:
        """A row for each move, with the line, the id and the ending of its game."""
        return [
            {"line": game.line, "id": game.id, "ending": game.ending, **move}
            for game in self.games
            for move in game.to_records()
        ]


class Benchmark(Result):
    """The result of `Solver.bench`, with the fields of `deduce bench --json`. Your kernel is `"own"`."""

    _table = "rows"

    kernels: list[str]
    machine: dict[str, Any]
    rows: list[dict[str, Any]]

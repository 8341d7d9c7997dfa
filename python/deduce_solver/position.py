"""What a strategy gets to see. NumPy is imported only when an array is asked for."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _engine
from ._game import Game
from .errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Position:
    """A game in progress. Each array is read-only, and has a row for each of `guesses`, legal or not."""

    def __init__(
        self, position: _engine.Position, engine: _engine.Engine, game: Game, guesses: tuple[str, ...]
    ) -> None:
        self._position = position
        self._engine = engine
        self._game = game
        self.guesses = guesses
        """Every guess of the game, in list order."""

    @cached_property
    def candidates(self) -> list[str]:
        """The answers that are still possible, in list order."""
        return self._position.candidates()

    @cached_property
    def weights(self) -> list[int]:
        """The weight of each candidate, which is one in a game without weights."""
        return self._position.weights()

    @cached_property
    def rows(self) -> list[tuple[str, Any]]:
        """The turns played, each as the guess and its feedback."""
        return [(guess, self._game.feedback_value(text)) for guess, text in self._position.rows()]

    @property
    def turns_left(self) -> int | None:
        """The guesses that the limit still allows, the next one included."""
        return self._position.turns_left

    @cached_property
    def is_candidate(self) -> NDArray[np.bool_]:
        """Whether each guess can be the answer."""
        return _array(self._position.is_candidate(), "bool")

    @cached_property
    def is_legal(self) -> NDArray[np.bool_]:
        """Whether the mode allows each guess, and it is not to be avoided."""
        return _array(self._position.is_legal(), "bool")

    @cached_property
    def matrix(self) -> NDArray[np.unsignedinteger[Any]]:
        """The feedback of each guess against each candidate, as a code of 8 or 16 bits.

        Zero is the win, and two codes of one row are equal where their feedbacks are.
        """
        codes, shape = self._engine.matrix(self._position), (len(self.guesses), len(self.candidates))
        return _array(codes, "uint8" if len(codes) == shape[0] * shape[1] else "uint16").reshape(shape)

    def class_sizes(self, *, weighted: bool = False) -> NDArray[Any]:
        """How many candidates each feedback to each guess would leave: the largest first, and then zeros.

        They are 64-bit integers. If `weighted`, they are the weights of those candidates, as floats.
        """
        sizes = _array(self._engine.class_sizes(self._position, weighted), "int64")
        return (_array(sizes.astype("float64").tobytes(), "float64") if weighted else sizes).reshape(
            len(self.guesses), -1
        )

    def scores(self, by: str = "entropy") -> NDArray[np.float64]:
        """A built-in score of each guess.

        More is better by `entropy` and `most-parts`, and less by `minimax`, `expected-size` and `blend`.
        """
        return _array(self._engine.scores(self._position, by), "float64")

    def best(self, merits: ArrayLike) -> str:
        """The legal guess with the highest of `merits`. Ties go to a candidate, and then to list order."""
        import numpy as np

        values = np.asarray(merits, dtype=float)
        if values.shape != self.is_legal.shape:
            raise InputError(
                f"the merits have the shape {values.shape}, but there are {len(self.guesses):,} guesses"
            )
        is_open = self.is_legal & ~np.isnan(values)
        if not is_open.any():
            raise InputError("the merit of every legal guess is NaN")
        is_best = is_open & (values == values[is_open].max())
        return self.guesses[np.argmax(is_best.astype(np.int8) + (is_best & self.is_candidate))]

    def __repr__(self) -> str:
        return f"Position(rows={self.rows}, {len(self.candidates):,} candidates)"


def _array(content: bytes, kind: str) -> NDArray[Any]:
    import numpy as np

    return np.frombuffer(content, kind)

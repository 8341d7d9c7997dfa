"""A game from an array or a feedback function, whose feedbacks are any Python values. The engine knows those as texts."""

from array import array
from collections.abc import Hashable, Iterable
from typing import Any

from .errors import InputError, TooLargeError
from .options import Feedback

MOST_ANSWERS = 65_535
WIN = "WIN"
NO = "no"
"""The reply to a wrong answer that has no row."""


class Rule:
    """`cells` has a row for each guess, with the place in `values` of each answer's feedback, in 32 bits."""

    def __init__(
        self, guesses: Iterable[Any], answers: Iterable[Any], values: dict[str, Any], cells: bytes
    ) -> None:
        self.matrix = (list(map(str, guesses)), list(map(str, answers)), list(values), cells)
        self._values = values
        self._texts = {str(value): text for text, value in values.items()} | {
            value: text for text, value in values.items()
        }

    @classmethod
    def of_function(cls, answers: list[Any], probes: list[Any], feedback: Feedback) -> "Rule":
        """It keeps the feedbacks and not the function, so it pickles even if that is a lambda."""
        if len(answers) > MOST_ANSWERS:
            raise TooLargeError(f"a game can have {MOST_ANSWERS:,} answers, not {len(answers):,}")
        numbers: dict[Hashable, int] = {}
        cells = array("I")
        for row, guess in enumerate(answers + probes):
            for column, secret in enumerate(answers):
                is_win = row == column
                cells.append(
                    0 if is_win else numbers.setdefault(_hashable(feedback(guess, secret)), len(numbers))
                )
        # Two values can have one `str`, so their numbers are their texts.
        values = {str(number): value for value, number in numbers.items()} or {WIN: WIN}
        return cls(answers + probes, answers, values, cells.tobytes())

    @classmethod
    def of_array(cls, matrix: Any, guesses: Iterable[Any] | None, answers: Iterable[Any] | None) -> "Rule":
        """A frame brings its own names: its columns, and its index or else its first column."""
        import numpy as np

        if hasattr(matrix, "columns"):
            matrix, rows, columns = _labelled(matrix, has_names=guesses is None)
            guesses, answers = rows if guesses is None else guesses, columns if answers is None else answers
        if answers is None:
            raise TypeError("an array needs the names of its columns, as `answers`")
        answers = list(answers)
        guesses, cells = answers if guesses is None else list(guesses), np.asarray(matrix)
        if cells.shape != (len(guesses), len(answers)):
            raise InputError(
                f"the matrix has the shape {cells.shape}, but its names {len(guesses), len(answers)}"
            )
        is_empty = np.equal(cells, np.array(None)) if cells.dtype == object else np.zeros(cells.shape, bool)
        for row, column in np.argwhere(is_empty | (cells != cells))[:1]:  # noqa: PLR0124
            raise InputError(f"the cell of `{guesses[row]}` for `{answers[column]}` is empty")
        cells = cells.astype(str) if cells.dtype == object else cells
        values = np.unique(cells)
        numbers = np.searchsorted(values, cells).astype(np.uint32)
        return cls(guesses, answers, {str(value): value for value in values.tolist()}, numbers.tobytes())

    def text(self, value: Any) -> str:
        """A feedback, or its `str`, as the engine reads it."""
        value = _hashable(value)
        if value in self._texts:
            return self._texts[value]
        if value in (WIN, NO):
            return str(value)
        raise InputError(f"this game never gives {value!r}")

    def value(self, text: str) -> Any:
        """The feedback that the engine writes as `text`. Several boards have a list of them."""
        if "/" in text and text not in self._values:
            return [None if own == "-" else self.value(own) for own in text.split("/")]
        return self._values.get(text, text)

    def relabel(self, fields: Any) -> Any:
        """A result with Python's values in place of the engine's texts."""
        if isinstance(fields, list):
            return [self.relabel(own) for own in fields]
        if not isinstance(fields, dict):
            return fields
        fields = {
            key: self.value(own) if key == "feedback" else self.relabel(own) for key, own in fields.items()
        }
        if "words" in fields:
            rows = (row.rpartition("=") for row in fields["rows"])
            fields["rows"] = [f"{guess}={self.value(text)}" for guess, _, text in rows]
        return fields


def _hashable(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _labelled(frame: Any, has_names: bool) -> tuple[Any, list[Any], list[Any]]:
    """The cells of a frame, and the names of its rows and columns."""
    is_pandas = hasattr(frame, "index")
    has_gaps = is_pandas and frame.isna().to_numpy().any()
    cells, columns = (
        frame.to_numpy(object, na_value=None) if has_gaps else frame.to_numpy(),
        list(frame.columns),
    )
    if is_pandas and type(frame.index).__name__ != "RangeIndex":
        return cells, list(frame.index), columns
    return (cells[:, 1:], cells[:, 0].tolist(), columns[1:]) if has_names else (cells, [], columns)

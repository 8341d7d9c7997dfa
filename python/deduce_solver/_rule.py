"""A feedback function, asked once about every pair. The engine knows its feedbacks by number."""

from array import array
from collections.abc import Hashable
from typing import Any

from .errors import InputError, TooLargeError
from .options import Feedback

MOST_GUESSES = 65_535
WIN = "WIN"


class Rule:
    """It keeps the answers and not the function, so it pickles even if that is a lambda."""

    def __init__(self, answers: list[Any], probes: list[Any], feedback: Feedback) -> None:
        things = answers + probes
        if len(things) > MOST_GUESSES:
            raise TooLargeError(f"a feedback function can have {MOST_GUESSES:,} guesses, not {len(things):,}")
        numbers: dict[Hashable, int] = {}
        cells = array("I")
        for row, guess in enumerate(things):
            for column, secret in enumerate(things):
                is_win = row == column
                cells.append(
                    0 if is_win else numbers.setdefault(_hashable(feedback(guess, secret)), len(numbers))
                )
        self.table = ([str(thing) for thing in things], len(answers), cells.tobytes())
        self._values = list(numbers)
        self._numbers = {str(value): number for value, number in numbers.items()} | numbers

    def text(self, value: Any) -> str:
        """A value of the function, or its `str`, as the engine reads it."""
        value = _hashable(value)
        if value in self._numbers:
            return str(self._numbers[value])
        if value == WIN:
            return WIN
        raise InputError(f"the feedback function never gives {value!r}")

    def value(self, text: str) -> Any:
        """The value that the engine writes as `text`. Several boards have a list of them."""
        if "/" in text:
            return [None if own == "-" else self.value(own) for own in text.split("/")]
        return text if text == WIN else self._values[int(text)]

    def relabel(self, fields: Any) -> Any:
        """A result with the function's values in place of the engine's numbers."""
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

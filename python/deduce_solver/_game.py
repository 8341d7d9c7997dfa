"""A game that can be pickled, and varied for one call."""

from collections.abc import Mapping
from typing import Any

from . import _engine
from ._rule import Rule
from .options import Row, Rows


class Game:
    def __init__(self, recipe: dict[str, Any], rule: Rule | None, start: _engine.Start | None = None) -> None:
        self.recipe = recipe
        self.rule = rule
        self.start = start or _engine.Start(recipe, rule.matrix if rule else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.recipe, self.rule)

    def varied(self, changes: Mapping[str, Any]) -> "Game":
        recipe = {**self.recipe, **changes}
        return Game(recipe, self.rule, self.start.varied(recipe))

    def notes(self) -> list[str]:
        return [note["text"] + _remedy(note["setting"], note["value"]) for note in self.start.notes()]

    def rows(self, rows: Rows, boards: int) -> list[str]:
        """`rows` as the engine reads them."""
        listed = [rows] if isinstance(rows, str) else rows.items() if isinstance(rows, Mapping) else rows
        return [self._row(row, boards) for row in listed]

    def _row(self, row: Row, boards: int) -> str:
        if not isinstance(row, tuple | list):
            guess, sign, text = str(row).rpartition("=")
            if not (self.rule and sign):
                return str(row)
            row = guess, (text.split("/") if boards > 1 else text)
        guess, feedback = row
        if boards == 1 or (isinstance(feedback, str) and not self.rule):
            return f"{guess}={self.feedback_text(feedback)}"
        return f"{guess}=" + "/".join(
            "-" if own in (None, "-") else self.feedback_text(own) for own in feedback
        )

    def feedback_text(self, feedback: Any) -> str:
        if self.rule:
            return self.rule.text(feedback)
        return feedback if isinstance(feedback, str) else "".join(map(str, feedback))

    def feedback_value(self, text: str) -> Any:
        return self.rule.value(text) if self.rule else text


def _remedy(setting: str | None, value: str | None) -> str:
    if setting is None:
        return ""
    return f" (see `{setting}`)" if value is None else f": {setting}={value!r}"

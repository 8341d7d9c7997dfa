"""What stands behind a `Solver`: its game, its usual rules, and how a call is made and ended."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from functools import cached_property
from operator import index
from typing import Any, TypeVar

from . import _engine, _progress
from ._game import Game
from ._recipe import recipe, texts
from .errors import InputError, InputWarning, Interrupted
from .options import Rows, Rules, Strategy
from .position import Position
from .results import Progress

T = TypeVar("T")

OF_THE_QUESTION = {"mode", "max_guesses", "first", "boards", "time_limit"}
"""The other rules change the game."""
KEPT_VARIANTS = 4


class Session:
    def __init__(
        self,
        game: Game,
        rules: dict[str, Any],
        machine: tuple[int | None, int | None],
        progress: bool | Callable[[Progress], object] | None,
    ) -> None:
        self.game = game
        self.engine = _engine.Engine(game.start, *machine)
        self.interrupted: Any = None
        self._rules = rules
        self._machine = machine
        self._progress = progress
        self._variants: list[tuple[dict[str, Any], Game]] = []

    def __reduce__(self) -> tuple[Any, ...]:
        return Session, (self.game, self._rules, self._machine, self._progress)

    def of(self, game: Game) -> Session:
        """Another session with the same settings."""
        return Session(game, self._rules, self._machine, self._progress)

    @cached_property
    def guesses(self) -> tuple[str, ...]:
        return tuple(self.game.start.guesses())

    def ask(self, rows: Rows, rules: Mapping[str, Any], pasted: Iterable[str] = ()) -> Request:
        check_keywords(rules, Rules)
        game = self._variant({key: value for key, value in rules.items() if key not in OF_THE_QUESTION})
        question = self._rules | {key: rules[key] for key in OF_THE_QUESTION & rules.keys()}
        boards = question.get("boards") or game.start.boards()
        if isinstance(question.get("time_limit"), timedelta):
            question["time_limit"] = question["time_limit"].total_seconds()
        question["rows"] = [*game.rows(rows, boards), *pasted]
        question["first"] = texts(question.get("first") or ())
        is_shown = _progress.is_watched() if self._progress is None else self._progress is True
        listener = _progress.Line() if is_shown else self._progress or None
        return Request(self, game, question, listener)

    def _variant(self, rules: dict[str, Any]) -> Game:
        if not rules:
            return self.game
        changes = recipe(rules)
        for known, game in self._variants:
            if known == changes:
                return game
        game = self.game.varied(changes)
        warn([note for note in game.notes() if note not in self.game.notes()], depth=4)
        self._variants = [(changes, game), *self._variants][:KEPT_VARIANTS]
        return game


class Request:
    def __init__(self, session: Session, game: Game, question: dict[str, Any], listener: Any) -> None:
        def hear(line: str, fields: dict[str, Any]) -> None:
            listener(Progress(fields, line=line))

        self.game = game
        self.call = _engine.Call(session.engine, game.start, question, hear if listener else None)
        self._session = session
        self._listener = listener

    def run(
        self, method: Callable[[_engine.Call], dict[str, Any]], shape: Callable[[dict[str, Any]], T]
    ) -> T:
        """Makes the call, and gives its fields their `shape`."""
        try:
            fields = method(self.call)
        finally:
            if isinstance(self._listener, _progress.Line):
                self._listener.clear()
        warn(filter(None, [*fields.pop("notes"), fields.pop("note", None)]), depth=3)
        result = shape(self.game.rule.relabel(fields) if self.game.rule else fields)
        if self.call.interrupted:
            self._session.interrupted = result
            raise Interrupted(result)
        return result

    def position(self, position: _engine.Position) -> Position:
        return Position(position, self._session.engine, self.game, self._session.guesses)

    def player(
        self, strategy: Strategy, name: str | None = None
    ) -> str | tuple[str, Callable[[_engine.Position], str]]:
        if isinstance(strategy, str):
            return strategy
        if not callable(strategy):
            raise TypeError(f"a strategy is a name or a function, not {strategy!r}")
        function, guesses = strategy, self._session.guesses

        def choose(position: _engine.Position) -> str:
            chosen = function(self.position(position))
            if isinstance(chosen, str):
                return chosen
            if not hasattr(chosen, "__index__") or not 0 <= index(chosen) < len(guesses):
                raise InputError(
                    f"the strategy returned {chosen!r}, which is no guess and no place in the list"
                )
            return guesses[chosen]

        return name or str(getattr(function, "__name__", type(function).__name__)), choose


def check_keywords(given: Mapping[str, Any], known: Any) -> None:
    for key in given.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {key!r}")


def warn(notes: Iterable[str], depth: int) -> None:
    """`depth` counts the frames from the caller of this function up to the user's code."""
    for note in notes:
        warnings.warn(note, InputWarning, stacklevel=depth + 1)

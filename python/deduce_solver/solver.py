"""The solver and its questions."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from operator import index
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _engine
from ._game import Game
from ._recipe import is_table, recipe, texts
from ._rule import Rule
from ._session import OF_THE_QUESTION, Session, check_keywords, warn
from .batches import Benchmark, LogReview, Regrets
from .errors import InputError, StoppedError
from .files import Playbook, Proof, Tree
from .options import Feedback, Objective, Options, Path, Rows, Rules, Strategy, Table, Words
from .position import Position
from .results import (
    Advice,
    Audit,
    Catalogue,
    Choice,
    Comparison,
    Description,
    Evaluation,
    Progress,
    Ranking,
    Regret,
    Review,
    Solution,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

_Function = tuple[list[Any], list[Any], Feedback]
"""The answers, the other guesses and the feedback function."""


class Solver:
    """Answers questions about one game, and keeps its matrix and tables from one to the next.

    Any thread may call it, and it can be pickled or forked. Each method takes the keywords of
    `options.Rules`, such as `mode="hard"`, `weights="common"`, `boards=4` or `time_limit=10`. Given here,
    they hold for every call.

    Args:
        game: A built-in game such as `"wordle-2021"`, or else the `answers` or the `table`. Without any of
            those, it is `"wordle"`.
        answers: The possible answers, as words or as a file.
        guesses: The other legal guesses, likewise.
        table: Things to guess by their attributes: records, a data frame, or a CSV or JSON file.
        matrix: Any game, with a row for each of `guesses` and a column for each of `answers`: an array, a
            data frame, or a CSV or `.npy` file. An answer that has no row tells only whether it is right.
        feedback: A rule of your own, `feedback(guess, secret)`. The answers and guesses can then be any
            objects, which results call by their `str`. It is asked once about each guess and each other answer.
        threads: The number of threads. The default is one for each core.
        memory: The bytes that matrices and tables may take. The default is half of the machine's.
        progress: Whether long calls show a line of progress, or a function that gets each `Progress`.
            The default is to show it in a terminal or a notebook.
        **options: The rules, and how to read lists and tables. See `options.Options`.
    """

    def __init__(
        self,
        game: Words | Table | Iterable[Any] | None = None,
        *,
        answers: Words | Iterable[Any] | None = None,
        guesses: Words | Iterable[Any] | None = None,
        table: Table | None = None,
        matrix: Any = None,
        feedback: Feedback | None = None,
        threads: int | None = None,
        memory: int | None = None,
        progress: bool | Callable[[Progress], object] | None = None,
        **options: Unpack[Options],
    ) -> None:
        check_keywords(options, Options)
        parts: dict[str, Any] = {"game": None, "answers": answers, "guesses": guesses, "table": table}
        if game is not None:
            role = _role_of(game, has_rule=feedback is not None)
            if parts[role] is not None:
                raise TypeError(f"the first argument is the {role}, which `{role}` gives again")
            parts[role] = game
        rule = None
        self._function: _Function | None = None
        if matrix is not None and (feedback or parts["game"] is not None or parts["table"] is not None):
            raise TypeError("a matrix takes the place of a built-in game, a table and a feedback function")
        if isinstance(matrix, str | os.PathLike):
            stem, extension = os.path.splitext(matrix)
            names = f"{stem}.names.json" if extension.lower() == ".npy" else None
            parts |= {"matrix": matrix, "matrix_names": names}
        elif matrix is not None:
            rule, parts = Rule.of_array(matrix, parts["guesses"], parts["answers"]), {}
        elif feedback is not None:
            self._function = _function(parts, feedback)
            rule, parts = Rule.of_function(*self._function), {}
        elif parts["table"] is not None and (parts["game"] is not None or parts["guesses"] is not None):
            raise TypeError("a table takes the place of a built-in game, and of `guesses`")

        rules: dict[str, Any] = {key: value for key, value in options.items() if key in OF_THE_QUESTION}
        rules["first"] = texts(rules.get("first") or ())
        parts |= {key: value for key, value in options.items() if key not in OF_THE_QUESTION}
        self._session = Session(Game(recipe(parts), rule), rules, (threads, memory), progress)
        warn(self._session.game.notes(), depth=2)

    @property
    def guesses(self) -> tuple[str, ...]:
        """Every legal guess, in list order."""
        return self._session.guesses

    @cached_property
    def answers(self) -> tuple[str, ...]:
        """The guesses that can be the answer, in list order."""
        return tuple(self._session.game.start.answers())

    @property
    def matrix(self) -> NDArray[np.unsignedinteger[Any]]:
        """The feedback of each of `guesses` against each of `answers`. See `Position.matrix`."""
        return self._start.matrix

    @property
    def interrupted(self) -> Any:
        """The best result that the last call had when Ctrl-C ended it, or `None` if none has been ended so."""
        return self._session.interrupted

    def describe(self) -> Description:
        """The game as it was understood."""
        return Description(self._session.game.start.describe())

    def save_matrix(self, path: Path) -> None:
        """Writes the game as a `.csv` or `.npy` file, which `matrix=` reads back."""
        self._session.game.start.save_matrix(path)

    def feedback(self, guess: Any, secret: Any) -> Any:
        """What `guess` shows if the answer is `secret`, such as `"BYGBB"`. Rows take it as it is."""
        game = self._session.game
        return game.feedback_value(game.start.feedback(str(guess), str(secret)))

    def solve(
        self,
        rows: Rows = (),
        *,
        minimize: Objective = "worst",
        within: int | None = None,
        proof: bool = False,
        start: Path | bytes | Tree | Proof | None = None,
        **rules: Unpack[Rules],
    ) -> Solution:
        """Finds an optimal strategy after `rows`, or shows that none fits the limit.

        The worst case has no limit unless one is given. With `proof`, the solution has one for `verify`.
        Its total is good but not the least, which `minimize="worst,average"` proves. With `minimize="losses"`,
        a game that takes more than `within` is lost, and none passes the limit. `start` is a tree to improve
        on, or a file that holds one.
        """
        request = self._session.ask(rows, rules)

        def shape(fields: dict[str, Any]) -> Solution:
            tree, proved, playbook = (fields.pop(key, None) for key in ("tree", "proof", "playbook"))
            tree = tree and Tree(tree, request.game)
            return Solution(
                fields, tree=tree, proof=proved and Proof(proved), playbook=playbook and Playbook(playbook)
            )

        known = None if start is None else _content(start)
        wanted = {"minimize": minimize, "within": within, "proof": proof}
        return request.run(lambda call: call.solve(wanted, known), shape)

    def hint(
        self,
        rows: Rows = (),
        *,
        minimize: Objective = "average",
        strategy: Strategy | None = None,
        rivals: int = 4,
        **rules: Unpack[Rules],
    ) -> Advice:
        """The words left after `rows`, the best guess and its rivals.

        The exact search gets a second unless `time_limit` says otherwise, and `exact` says if that was enough.
        Rows that no answer fits are no error: the advice then widens the list, and suggests typos.
        """
        request = self._session.ask(rows, rules)
        player = None if strategy is None else request.player(strategy)
        return request.run(lambda call: call.hint({"minimize": minimize, "rivals": rivals}, player), Advice)

    def value(self, guess: Any, rows: Rows = (), **rules: Unpack[Rules]) -> Choice:
        """What `guess` is worth after `rows`, with the best play from there on."""
        return self._session.ask(rows, rules).run(lambda call: call.value(str(guess)), Choice)

    def regret(self, guess: Any, rows: Rows = (), **rules: Unpack[Rules]) -> Regret:
        """How many more guesses `guess` costs after `rows`, on average, than the best one does."""
        return self._session.ask(rows, rules).run(lambda call: call.regret(str(guess)), Regret)

    def regrets(self, guesses: Iterable[Any], positions: Iterable[Rows], **rules: Unpack[Rules]) -> Regrets:
        """The `regret` of each of `guesses` after the rows beside it in `positions`, on all threads.

        Both are lists or arrays. An empty row is padding. `time_limit` holds for each position and each move,
        and a move that is illegal has a `fault` and stops nothing.
        """
        request = self._session.ask((), rules)
        names, listed = [str(guess) for guess in guesses], [_without_padding(rows) for rows in positions]
        if len(names) != len(listed):
            raise InputError(f"there are {len(names):,} guesses, but {len(listed):,} positions")
        moves = [(request.game.rows(rows, 1), name) for rows, name in zip(listed, names, strict=True)]
        return request.run(lambda call: call.regrets(moves), Regrets)

    def review_log(self, log: Path | Iterable[Mapping[str, Any]], **rules: Unpack[Rules]) -> LogReview:
        """The regret of each move in many games: a file of JSON lines or CSV, or such records.

        A game has `guesses`, and a `secret` or their `feedback`. Each position and each move gets a second
        unless `time_limit` says otherwise.
        """
        if isinstance(log, str | os.PathLike):
            name, content = os.fspath(log), _engine.read(log, False)
        else:
            records = log.to_dict("records") if hasattr(log, "to_dict") else log
            lines = (json.dumps(dict(record), default=_plain) for record in records)
            name, content = "the log", "\n".join(lines).encode()
        return self._session.ask((), rules).run(lambda call: call.review_log(name, content), LogReview)

    def bench(
        self, kernel: Callable[[NDArray[Any], NDArray[np.uint32]], Any], score: str, seconds: float = 0.1
    ) -> Benchmark:
        """Checks a scoring kernel against the naive loop, and times it beside ours on the same positions.

        `kernel(matrix, columns)` returns the row of any guess that is best by `score` for the answers in those
        columns. A wrong one raises an error. Each measurement takes `seconds` at least.
        """
        import numpy as np

        matrix = self.matrix

        def call(columns: bytes) -> int:
            return index(kernel(matrix, np.frombuffer(columns, np.uint32)))

        return Benchmark(_engine.bench(self._session.game.start, score, seconds, call))

    def rank(
        self,
        rows: Rows = (),
        *,
        by: str = "entropy",
        top: int | None = 10,
        words: int = 1,
        only: Iterable[str] = (),
        strategy: Strategy | None = None,
        sort: Literal["total", "won", "worst"] = "total",
        minimize: Objective = "average",
        shortlist: int = 300,
        **rules: Unpack[Rules],
    ) -> Ranking:
        """The best next guesses after `rows`.

        Args:
            rows: The turns played.
            by: A score such as `"entropy"`; `"play"`, by `strategy`; `"optimal"`; or `"safe"`, for the
                guesses that are sure to win within the limit.
            top: How many to list, or `None` for all.
            words: Rank fixed sets of this many guesses, up to three.
            only: The guesses to consider.
            strategy: What plays on. It implies `by="play"`.
            sort: Which figure decides, for guesses that are played out.
            minimize: What `"optimal"` means.
            shortlist: How many sets to play out, the most informative first.
            **rules: See `options.Rules`.
        """
        request = self._session.ask(rows, rules)
        player = None if strategy is None else request.player(strategy)
        by = "play" if player and by == "entropy" else by
        if top is None and words > 1:
            raise InputError("there are too many sets to list them all (see `top`)")
        top = len(self.guesses) if top is None else top
        wanted = {
            "by": by,
            "top": top,
            "words": words,
            "only": texts(only),
            "sort": sort,
            "minimize": minimize,
            "shortlist": shortlist,
        }
        return request.run(lambda call: call.rank(wanted, player), Ranking)

    @overload
    def evaluate(
        self,
        strategy: Strategy = ...,
        rows: Rows = ...,
        *,
        sample: int | None = ...,
        seed: int = ...,
        trials: int = ...,
        agnostic: bool = ...,
        minimize: Objective = ...,
        **rules: Unpack[Rules],
    ) -> Evaluation: ...
    @overload
    def evaluate(
        self,
        strategy: list[Any] | tuple[Strategy, ...] | dict[str, Any],
        rows: Rows = ...,
        *,
        sample: int | None = ...,
        seed: int = ...,
        trials: int = ...,
        agnostic: bool = ...,
        minimize: Objective = ...,
        **rules: Unpack[Rules],
    ) -> Comparison: ...
    def evaluate(
        self,
        strategy: Strategy | Iterable[Strategy] | Mapping[str, Strategy] = "entropy",
        rows: Rows = (),
        *,
        sample: int | None = None,
        seed: int = 0,
        trials: int = 1,
        agnostic: bool = False,
        minimize: Objective = "average",
        **rules: Unpack[Rules],
    ) -> Evaluation | Comparison:
        """Plays a strategy against every answer. A list or a dict of strategies gives a `Comparison`.

        Args:
            strategy: A built-in one, or a function from a `Position` to a guess or its place in the list.
                In each trial, a function is asked once about each position with two candidates or more.
            rows: The turns played before it takes over.
            sample: Play only this many answers.
            seed: Fixes the sample, and the chance of built-in strategies.
            trials: How often to play a function, or a built-in strategy that uses chance.
            agnostic: The strategy takes every legal guess for a possible answer.
            minimize: What `"optimal"` and endgames minimise.
            **rules: See `options.Rules`.
        """
        request = self._session.ask(rows, rules)
        is_one = isinstance(strategy, str) or not isinstance(strategy, Iterable)
        listed: Any = [strategy] if is_one else strategy
        named = list(listed.items()) if isinstance(listed, Mapping) else [(None, own) for own in listed]
        players = [request.player(own, name) for name, own in named]
        if not players:
            raise InputError("there is no strategy to evaluate")

        def shape(fields: dict[str, Any]) -> Evaluation | Comparison:
            trees = fields.pop("trees", [])
            for result, (name, _) in zip(fields["results"], named, strict=False):
                result["strategy"] = name or result["strategy"]
            comparison = Comparison(fields)
            for result, tree in zip(comparison, trees, strict=False):
                result.tree = tree and Tree(tree, request.game)
            return comparison[0] if is_one and comparison else comparison

        options = {"agnostic": agnostic, "sample": sample, "seed": seed, "trials": trials}
        found = request.run(
            lambda call: call.evaluate({"minimize": minimize, "options": options}, players), shape
        )
        if is_one and isinstance(found, Comparison):
            raise StoppedError("the time ran out before the strategy had played every game")
        return found

    def review(
        self, turns: Rows, *, secret: Any = None, share: str | None = None, **rules: Unpack[Rules]
    ) -> Review:
        """Tells skill from luck in each turn of a game.

        `turns` are rows, or guesses of which the last is the answer unless `secret` names it. On several boards,
        `secret` is a list. `share` is a share block, which gives the guesses their feedback. Each position gets
        ten seconds unless `time_limit` says otherwise.
        """
        pasted = [f"{share}\n"] if share else []
        request = self._session.ask(turns, rules, pasted=pasted)
        secrets = (
            ",".join(texts(secret)) if isinstance(secret, list) else None if secret is None else str(secret)
        )
        return request.run(lambda call: call.review(secrets), Review)

    def verify(
        self, source: Path | bytes | Tree | Proof | Playbook, rows: Rows = (), **rules: Unpack[Rules]
    ) -> Audit:
        """Like `verify`, for a file that has to be about this game, and about any rules that are given.

        It also takes trees in other formats, for which the rules count.
        """
        content, session = _content(source), self._session
        if self._function and re.search(rb'"kind":\s*"own"', content):
            # Such a file numbers the feedbacks in the order in which all pairs of guesses give them.
            answers, probes, feedback = self._function
            narrowed = session.game.recipe | recipe({"answers": answers})
            session = session.of(Game(narrowed, Rule.of_function(answers + probes, [], feedback)))
        request = session.ask(rows, rules)
        return _audit(content, request.call, request.game)

    def position(self, rows: Rows = (), **rules: Unpack[Rules]) -> Position:
        """The position after `rows`, as a strategy would see it: the candidates, and arrays over all guesses."""
        request = self._session.ask(rows, rules)
        return request.position(request.call.position())

    @cached_property
    def _start(self) -> Position:
        return self.position(boards=1)

    def __getstate__(self) -> dict[str, Any]:
        return {"_session": self._session, "_function": None}

    def __repr__(self) -> str:
        title = self._session.game.start.title() or "own game"
        return f"<Solver for {title}: {len(self.answers):,} answers, {len(self.guesses):,} guesses>"


def verify(source: Path | bytes | Tree | Proof | Playbook) -> Audit:
    """Checks a proof, a `.json` tree or a playbook from the plain rules, without searching."""
    return _audit(source, None, None)


def catalogue() -> Catalogue:
    """The built-in games and strategies."""
    return Catalogue(_engine.catalogue())


def _content(source: Path | bytes | Tree | Proof | Playbook) -> bytes:
    if not isinstance(source, str | os.PathLike | bytes | Tree | Proof | Playbook):
        raise TypeError(f"there is nothing to verify in {source!r}")
    return _engine.read(source, True) if isinstance(source, str | os.PathLike) else bytes(source)


def _audit(
    source: Path | bytes | Tree | Proof | Playbook, call: _engine.Call | None, game: Game | None
) -> Audit:
    fields = _engine.verify(_content(source), call)
    tree = fields.pop("tree", None)
    return Audit(fields, tree=tree and Tree(tree, game))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _without_padding(rows: Any) -> Any:
    if isinstance(rows, str | Mapping):
        return rows or ()
    return [row for row in (_plain(rows) if hasattr(rows, "tolist") else rows) if row and row[0] != ""]


def _role_of(game: Any, has_rule: bool) -> str:
    """No built-in game has a dot or a slash in its name, and nearly every file has."""
    if isinstance(game, str):
        return "answers" if "." in game or os.sep in game else "game"
    return "table" if is_table(game) and not has_rule else "answers"


def _function(parts: Mapping[str, Any], feedback: Feedback) -> _Function:
    answers, guesses = parts["answers"], parts["guesses"]
    is_file = any(isinstance(own, str | os.PathLike) for own in (answers, guesses))
    if answers is None or is_file or parts["game"] is not None or parts["table"] is not None:
        raise TypeError(
            "a feedback function needs a list of answers, and takes no file, table or built-in game"
        )
    answers = list(answers)
    names = set(map(str, answers))
    probes = [guess for guess in (() if guesses is None else guesses) if str(guess) not in names]
    return answers, probes, feedback

"""Strategies and proofs, which can be stored in the files that the command line reads."""

from __future__ import annotations

from typing import Any

from . import _engine
from ._game import Game
from .options import Path


class Tree:
    """A strategy written out in full: the guesses that it plays against each answer."""

    def __init__(self, tree: _engine.Tree, game: Game | None) -> None:
        self._tree = tree
        # A file holds its own game, unless that has a feedback function.
        self._game = game if game and game.rule else None

    @staticmethod
    def load(source: Path | bytes) -> Tree:
        """Reads a `.json` tree, or the tree of a proof. `verify` checks it, and reads the other formats too."""
        return _restored(source if isinstance(source, bytes) else _engine.read(source, True), None)

    @property
    def first(self) -> str:
        """The guess to play now."""
        return self._tree.first()

    @property
    def games(self) -> dict[str, list[str]]:
        """For each answer, the guesses played against it."""
        return {game[-1]: game for game in self._tree.games()}

    def after(self, feedback: Any) -> Tree | None:
        """The rest of the tree once `first` has got `feedback`, or `None` if that wins or no answer gives it."""
        rest = self._tree.after(self._game.feedback_text(feedback) if self._game else feedback)
        return Tree(rest, self._game) if rest else None

    def to_records(self) -> list[dict[str, Any]]:
        """A record for each answer, with the number of guesses and their names."""
        return [
            {"answer": answer, "turns": len(game), "guesses": game} for answer, game in self.games.items()
        ]

    def save(self, path: Path) -> None:
        """Writes it as `.json`, `.csv`, `.tsv`, `.tree`, `.js`, `.dot` or `.html`, by the extension."""
        self._tree.save(path)

    def save_sheet(self, path: Path, depth: int = 2) -> None:
        """Writes a cheat sheet: a page to print, with the first `depth` guesses of each game."""
        _engine.save(path, self._tree.sheet(depth))

    def __bytes__(self) -> bytes:
        return self._tree.to_bytes()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and self.games == other.games

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (bytes(self), self._game)

    def __repr__(self) -> str:
        return f"Tree(first={self.first!r}, {len(self.games):,} games)"


def _restored(content: bytes, game: Game | None) -> Tree:
    return Tree(_engine.Tree(content, game.start if game else None), game)


class _Document:
    def __init__(self, content: bytes) -> None:
        self._content = content

    def save(self, path: Path) -> None:
        """Writes it to `path`. Any old file is replaced only once the new one is whole."""
        _engine.save(path, self._content)

    def __bytes__(self) -> bytes:
        return self._content

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Document) and self._content == other._content

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self._content):,} bytes)"


class Proof(_Document):
    """A lower bound, mostly with a tree that reaches it. `verify` checks it from the plain rules."""


class Playbook(_Document):
    """A strategy for several boards. `verify` plays it against every deal."""

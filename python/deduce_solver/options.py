"""The keywords that `Solver` and its methods share, and the types of their values."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from datetime import timedelta
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, Protocol, SupportsIndex, TypeAlias, TypedDict

if TYPE_CHECKING:
    from .position import Position


class Frame(Protocol):
    """A data frame of pandas or Polars."""

    @property
    def columns(self) -> Any:
        """Its columns."""


class Counts(Protocol):
    """A dict or a pandas series, from names to numbers."""

    def items(self) -> Iterable[tuple[Any, Any]]:
        """Each name with its number."""


Path: TypeAlias = str | PathLike[str]
Words: TypeAlias = Path | Iterable[str]
"""A file, or the words themselves."""
Table: TypeAlias = Path | Frame | Iterable[Mapping[str, Any]]
Row: TypeAlias = str | tuple[str, Any]
"""`"crane=BBYBG"`, or the guess and its feedback. On several boards, that is one for each."""
Rows: TypeAlias = str | Iterable[Row] | Mapping[str, Any]
Objective: TypeAlias = Literal["worst", "average", "losses", "worst,average"]
Strategy: TypeAlias = "str | Callable[[Position], str | SupportsIndex]"
"""A built-in one such as `"entropy:lookahead=1"`, or a function that returns a guess or its place in the list."""
Feedback: TypeAlias = Callable[[Any, Any], Hashable]


class Rules(TypedDict, total=False):
    """What any call takes. Given to `Solver`, they hold for every call that does not say otherwise."""

    mode: Literal["normal", "hard", "strict", "candidates"]
    """Which guesses stay legal."""
    max_guesses: int | None
    """The limit on guesses, the rows included. Unless given, it is the game's usual one."""
    first: str | Iterable[str]
    """Guesses that are forced next."""
    boards: int
    """The number of boards, as in Quordle."""
    weights: Path | Counts | None
    """How likely each answer is: `"common"` for English words, a dict, a series or a file."""
    weight_column: str | None
    """The column that holds the weights, in `weights` or else in the table."""
    all_answers: bool
    """Every legal guess can be the answer."""
    past: Words | None
    """Past answers, which can come again but are a tenth as likely."""
    exclude: Words | None
    """Words that are not the answer."""
    pattern: str | None
    """The letters whose places are known, with a dot for each other one: `".a..."`."""
    has: str | None
    """Letters that the answer has somewhere."""
    lacks: str | None
    """Letters that it does not have, other than those of `pattern` and `has`."""
    avoid: Words | None
    """Words that are played only where they can be the answer."""
    familiar: bool
    """Probe only with listed answers and everyday English words. Results say what that costs, in `unrestricted`."""
    time_limit: float | timedelta | None
    """The seconds after which a call settles for the best that it has found."""


class Options(Rules, total=False):
    """What `Solver` takes besides: how to read lists and tables."""

    rule: Literal["tiles", "pegs", "places", "letters", "peaks"]
    """The feedback on the words or codes, in place of their usual one."""
    name: str
    """A table's column of names."""
    compare: str | Iterable[str] | Mapping[str, str]
    """A table's columns to compare, with their rules: `{"year": "order", "genres": "set"}`."""
    where: str | Iterable[str] | Mapping[str, Any]
    """Tests such as `"generation<=3"`, which a table's row must all pass to be in the game."""
    length: int
    """The length of the words to keep."""
    column: str
    """The column of a list that holds the words."""
    skip_names: bool
    """Leave out the entries that start with a capital."""
    fold_accents: bool
    """Treat accented letters as plain ones."""
    letters: Literal["graphemes", "raw", "bare"]
    """What counts as one letter."""
    digraphs: str | Iterable[str]
    """Letters that fill one tile together."""
    same: str | Iterable[str] | Mapping[str, str]
    """Tiles to read as others."""
    encoding: str
    """The encoding of the files. Unless given, it is detected."""

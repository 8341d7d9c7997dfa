"""What the calls return. A field that is marked for one board, or for several, says nothing in the other case."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from ._result import Listed, Result
from .files import Playbook, Proof, Tree
from .options import Objective

Parts = Mapping[str, type[Result]]
Method = Literal["score", "given", "repair", "search", "book", "sample"]


class _Weighted(Result):
    weight: int | None = None
    """The sum of the answers' weights, if the game has weights."""
    weighted_total: int | None = None
    """The sum of weight times guesses, likewise."""
    weighted_mean: float | None = None
    """The guesses to expect by weight, likewise."""
    lost_weight: int | None = None
    """The weight of the games that are not won within the limit, likewise."""


class _Figures(_Weighted):
    first: str
    """The first guess."""
    games: int
    """The number of games. On several boards, each deal is one."""
    total: int
    mean: float
    stdev: float
    """The standard deviation of their lengths."""
    worst: int
    distribution: list[int]
    """How many games take one guess, how many two, and so on."""
    won: int | None = None
    """The games that are won within the limit."""
    lost: int | None = None
    chance: float
    """The chance to win within the limit."""
    hardest: list[str]
    """The answers of the longest games; on several boards, the secrets of one."""
    mean_turn_sum: float | None = None
    """Several boards: the sum to expect of the turns on which they are solved, which is Octordle's score."""


class Trap(Result):
    """A way to lose: after `rows`, `words` cannot all be solved in `turns`."""

    guess: str | None
    """The tempting guess that leads there, or `None` if every guess leads to some such place."""
    rows: list[str]
    forced: int
    """How many of the rows are forced guesses."""
    turns: int
    words: list[str]


class Unrestricted(Result):
    """The best play with every legal guess, beside one that keeps to familiar words."""

    guess: str
    worst: int
    cost: float
    """How many more guesses the familiar words take on average."""
    exact: bool


class Solution(_Figures):
    """The result of `Solver.solve`. The figures are those of its strategy, and `None` if it has none."""

    _parts: ClassVar[Parts] = {"reason": Trap, "unrestricted": Unrestricted}
    status: Literal["optimal", "impossible", "stopped"]
    """If it is `stopped`, the strategy is only the best found."""
    minimize: Objective
    """What the bounds are on. Of two aims, it is the first until that is proven."""
    least_worst: int | None = None
    """Of two aims, the least worst case once it is proven."""
    unrestricted: Unrestricted | None = None
    fixed: list[str] | None = None
    """Several boards: guesses that tell all the answers apart, if the strategy is to play those first."""
    lower_bound: int
    """What no strategy goes below."""
    upper_bound: int | None
    """What the best strategy found reaches."""
    probes: int | None
    """One board: the positions at which the tree plays a guess that cannot be the answer."""
    method: Method | None = None
    """One board: how the tree was found."""
    proven: int | None
    """One board: the bound that the proof has."""
    reason: Trap | None
    """One board: why the limit is impossible."""
    answers: int
    """The number of candidates."""
    nodes: int
    seconds: float
    tree: Tree | None = None
    proof: Proof | None = None
    playbook: Playbook | None = None
    """What takes the place of the tree on several boards."""


class Choice(_Weighted):
    """A next guess, and what follows from it. The figures count the guess itself."""

    guess: str
    total: int | None
    """The guesses of all games together."""
    mean: float
    worst: int
    """One board: the guesses of the longest game."""
    won: int
    """One board: the games that are won within the limit."""
    chance: float | None
    """The chance to win within the limit, if there is one."""
    always_wins: bool
    """Whether every game is known to be won within the limit, even one of weight zero."""
    margin: float | None
    """Several boards: how far the true mean may be from one that was sampled, with 95% confidence."""
    probe: bool
    """Whether it cannot be the answer."""
    exact: bool
    """Whether no play after it does better."""
    method: Method
    """How the strategy that has these figures was found."""


class Suspect(Result):
    """A likely typo: with this `feedback` in the `row` of this number, from one, some answers would fit."""

    row: int
    feedback: Any
    remaining: int
    candidates: list[str]


class Board(Result):
    """What is known about one board."""

    _parts: ClassVar[Parts] = {"suspects": Suspect}
    remaining: int
    candidates: list[str]
    chances: list[float] | None = None
    """The chance of each candidate, if the game has weights."""
    solved: bool
    widened: bool
    """Whether no listed answer fits, so that the candidates come from a longer list."""
    widened_to: Literal["excluded", "guesses"] | None
    suspects: list[Suspect]


class Advice(Board):
    """The result of `Solver.hint`. Several boards have their own fields in `boards`, and those here are for them all."""

    _parts: ClassVar[Parts] = {
        "choices": Choice,
        "trap": Trap,
        "suspects": Suspect,
        "boards": Board,
        "unrestricted": Unrestricted,
    }
    _table = "choices"
    best: str | None
    """The guess to play, unless the game is won or nothing fits."""
    total: int | None
    exact: bool
    """Whether it is proven to be the best."""
    choices: list[Choice]
    """The best guess, and then its rivals."""
    trap: Trap | None = None
    unrestricted: Unrestricted | None = None
    boards: list[Board]
    games: int | None
    """The answers or deals that fit, unless they pass 64 bits."""


class Regret(Result):
    """The result of `Solver.regret`: how one guess compares with the best."""

    guess: str
    best: str
    expected: float
    """The guesses that the best play needs from here, on average."""
    loss: float
    """How many more are needed after this guess, on average. `float(regret)` is this too."""
    bounds: list[float] | None
    """The least and the most that the true loss can be."""
    chance_lost: float
    """How much less likely a win within the limit is after this guess. That is no part of `loss`."""
    risky: bool
    """Whether it lowers the chance to win within the limit. It is then valued without the limit."""
    exact: bool
    """Whether both values are proven, as they are unless a time limit ran out."""

    def __float__(self) -> float:
        return self.loss


class Ranked(_Weighted):
    """One entry of a `Ranking`. It has figures besides its `score` if it was played out."""

    guesses: list[str]
    score: float
    total: int | None
    worst: int | None
    won: int | None
    status: str | None = None

    @property
    def guess(self) -> str:
        """Its guess, or those of a set joined by commas."""
        return ",".join(self.guesses)


class Ranking(Listed[Ranked]):
    """The result of `Solver.rank`: a list of `Ranked`, the best first."""

    _parts: ClassVar[Parts] = {"rows": Ranked}
    _table = "rows"
    rows: list[Ranked]
    exhaustive: bool
    """Whether nothing that was left out could be better."""
    stopped: bool
    unit: str
    """What the scores measure."""
    safe: int | None = None
    """By safety: how many guesses are sure to win, of those `considered`. A stopped call leaves some `undecided`."""
    considered: int | None = None
    undecided: int | None = None
    status: str | None = None

    def to_records(self) -> list[dict[str, Any]]:
        """A record for each entry, with its `guess` as one text."""
        return [{"guess": ",".join(row.pop("guesses")), **row} for row in super().to_records()]


class Evaluation(_Figures):
    """How one strategy did. Games are played to their end, past the limit too."""

    strategy: str
    mean_when_won: float | None
    """The guesses of the average game that was won."""
    best_or_tied: int
    """One board: the games in which no other strategy was faster."""
    trials: int
    """How often it was played."""
    sampled: bool
    """Whether the games are a sample, or on one board depend on chance. Others may then be longer."""
    confidence_interval: list[float] | None
    """Where the true mean lies, with 95% confidence, if it played a sample or uses chance."""
    seconds: float
    tree: Tree | None = None
    """One board: the games of the first trial."""


class Comparison(Listed[Evaluation]):
    """The result of `Solver.evaluate` for several strategies: a list of `Evaluation`."""

    _parts: ClassVar[Parts] = {"results": Evaluation}
    _table = "results"
    results: list[Evaluation]
    stopped: bool
    """Whether the call was cut short, so that strategies or trials are missing."""


class Turn(Regret):
    """One turn of a `Review`."""

    feedback: Any
    before: Any
    """The candidates before it; on several boards, a list."""
    remaining: Any
    """The candidates after it; on several boards, a list."""
    luck: float
    """How many fewer guesses are needed after this feedback than after the guess's average one."""
    widened: bool


class Review(Listed[Turn]):
    """The result of `Solver.review`. The game took `expected`, plus the losses of its turns, less their luck."""

    _parts: ClassVar[Parts] = {"turns": Turn}
    _table = "turns"
    turns: list[Turn]
    expected: float
    answer: str | None
    """One board: the answer, if it is known."""
    mode: str
    """The mode that it was played in."""
    optimal_game: list[str]
    """One board: the guesses of the best play against the same answer."""
    turn_sum: int | None
    """Several boards: the sum of the turns on which they were solved, if all were."""


class Audit(_Figures):
    """The result of `verify`. It is true if the file is `valid` and `complete`."""

    valid: bool
    complete: bool
    """Whether it has a game for every answer."""
    optimal: bool
    """Whether it is a proof, whose tree reaches its lower bound."""
    reason: str | None = None
    """The first fault, if there is one."""
    game: str | None
    """The built-in game that it is about, if it is about one."""
    mode: str | None = None
    max_guesses: int | None
    within: int | None = None
    least_worst: int | None = None
    has_weights: bool
    boards: int | None
    kind: Literal["tree", "proof", "playbook"]
    lower_bound: int | None = None
    minimize: Objective | None = None
    missing: list[str]
    """One board: the answers that its tree has no game for."""
    tree: Tree | None = None

    def __bool__(self) -> bool:
        return self.valid and self.complete


class Description(Result):
    """A game as it was understood."""

    answers: int
    guesses: int
    length: int | None
    compare: str | None
    """How a table's columns are compared."""
    twins: list[list[str]] | None = None
    """The groups of a table's rows that match in every compared column."""
    weight: int | None = None
    notes: list[str]


class Listing(Result):
    """A built-in game or strategy. Capitals in a game's name stand for a size."""

    name: str
    summary: str
    options: list[str]


class Catalogue(Result):
    """The built-in games and strategies."""

    _parts: ClassVar[Parts] = {"games": Listing, "strategies": Listing}
    games: list[Listing]
    strategies: list[Listing]


class Progress(Result):
    """How far a call has come. Its `str` is one line."""

    line: str
    task: Any
    first: str | None
    """The first guess of the best tree so far."""
    upper_bound: int | None
    lower_bound: int | None
    left: int | None
    """The guesses that remain to be tried in the present task."""
    nodes: int | None

    def __str__(self) -> str:
        return self.line

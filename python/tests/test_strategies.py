"""The arrays, and strategies written with them."""

import threading
from collections import Counter

import numpy as np
import pytest

from deduce_solver import InputError, Solver

SCORES = ["entropy", "minimax", "expected-size", "most-parts", "blend"]


@pytest.mark.parametrize(
    ("game", "kind"), [("mastermind:3x4", np.uint8), ("nerdle:6", None), ("pokedle", None)]
)
def test_the_arrays_follow_the_rules(game, kind):
    solver = Solver(game)
    first, secret = solver.answers[0], solver.answers[-1]
    for position in solver.position(), solver.position([(first, solver.feedback(first, secret))]):
        matrix, sizes = position.matrix, position.class_sizes()
        assert matrix.shape == (len(solver.guesses), len(position.candidates)) and kind in (
            None,
            matrix.dtype,
        )
        for row in range(0, len(solver.guesses), 37):
            shown = [solver.feedback(solver.guesses[row], answer) for answer in position.candidates]
            assert len(set(zip(shown, matrix[row], strict=True))) == len(set(shown)) == len(set(matrix[row]))
            assert list(matrix[row] == 0) == [answer == solver.guesses[row] for answer in position.candidates]
            assert list(np.trim_zeros(sizes[row], "b")) == sorted(Counter(shown).values(), reverse=True)


def test_a_guess_with_many_feedbacks_has_wide_codes():
    solver = Solver(range(300), feedback=lambda guess, secret: secret if guess == 0 else secret % 2)
    assert solver.matrix.dtype == np.uint16 and len(set(solver.matrix[0])) == 300
    assert len(set(solver.position([(1, 0)]).matrix[0])) == 150


def test_arrays_are_read_only(small):
    position = small.position()
    for array in small.matrix, position.class_sizes(), position.scores(), position.is_legal:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


@pytest.mark.parametrize("weights", [None, "common"])
@pytest.mark.parametrize("rows", [[], ["salet=BBYBB"], ["salet=BBYBB", "courd=BYBBB"], ["salet=GGGBB"]])
def test_scores_are_those_of_rankings(old, rows, weights):
    position = old.position(rows, weights=weights)
    for by in SCORES:
        ranked = {row.guess: row.score for row in old.rank(rows, by=by, top=None, weights=weights)}
        assert list(position.scores(by)) == [ranked[guess] for guess in old.guesses]
    shares = position.class_sizes(weighted=True) / sum(position.weights)
    bits = -(shares * np.log2(shares, where=shares > 0, out=np.zeros_like(shares))).sum(axis=1)
    assert position.scores("entropy") == pytest.approx(bits, abs=1e-6)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_vectorised_function_plays_as_the_built_in_strategy_does(old, mode):
    def squares(position):
        assert threading.current_thread() is threading.main_thread()
        return position.best(-(position.class_sizes() ** 2).sum(axis=1))

    ours, theirs = old.evaluate([squares, "expected-size"], ["salet=BBBBB"], mode=mode)
    assert ours.strategy == "squares" and ours.tree == theirs.tree


def test_a_function_serves_wherever_a_strategy_does(small):
    kept = []

    def last(position):
        kept.append(position)
        return np.flatnonzero(position.is_candidate)[-1]

    found = small.evaluate({"mine": last, "theirs": "minimax", "asks": lambda p: small.hint(p.rows).best})
    assert [(own.strategy, own.total) for own in found] == [("mine", 10), ("theirs", 8), ("asks", 8)]
    assert kept[1].rows == [("hills", "BGGGG")] and kept[1].class_sizes().shape == (5, 3)
    assert small.hint(strategy=last).best == "hills"
    assert small.rank(strategy=last)[0].guess == "bandh"
    assert small.evaluate(lambda p: p.best(p.scores()), agnostic=True).games == 4


@pytest.mark.parametrize(
    ("strategy", "kind", "cause"),
    [
        (lambda p: 1 / 0, ZeroDivisionError, "division"),
        (lambda p: None, InputError, "returned None"),
        (lambda p: -1, InputError, "returned -1"),
        (lambda p: "xylyl", InputError, "not a guess"),
        (lambda p: "bills", InputError, "tell no candidates apart"),
        (lambda p: p.best([1, 2]), InputError, "5 guesses"),
    ],
)
def test_a_failing_strategy_raises_and_the_solver_lives_on(small, strategy, kind, cause):
    with pytest.raises(kind, match=cause):
        small.evaluate(strategy)
    assert small.evaluate("entropy").total == 8

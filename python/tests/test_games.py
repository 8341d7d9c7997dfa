"""Games from Python's values, and what is refused."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest

from deduce_solver import (
    ContradictionError,
    FileError,
    InputError,
    InputWarning,
    Solver,
    TooLargeError,
    verify,
)

WORDS = ["bills", "dills", "fills", "hills"]
FILMS = [
    {"name": "Alien", "year": 1979, "genres": ["horror", "space"]},
    {"name": "Heat", "year": 1995, "genres": ["crime"]},
    {"name": "Moon", "year": 2009, "genres": ["drama", "space"]},
    {"name": "Lost", "year": float("nan"), "genres": ["drama"]},
]
COMPARE = {"year": "order", "genres": "set"}


def test_words_come_from_any_collection_or_a_file(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("\r\n".join(WORDS).upper().encode("utf-16"))
    for words in WORDS, set(WORDS), iter(WORDS), np.array(WORDS), pd.Series(WORDS), path, str(path):
        assert Solver(words, guesses=[], exclude=[]).answers == tuple(WORDS)


def test_what_is_skipped_is_warned_of_at_the_callers_line(small):
    with pytest.warns(InputWarning, match="skipped 1 entry") as of_the_list:
        Solver([*WORDS, "it's"])
    with pytest.warns(InputWarning, match="3 answers") as of_the_weights:
        small.hint(weights={"bills": 2})
    assert of_the_list[0].filename == of_the_weights[0].filename == __file__


def test_a_table_comes_from_records_a_frame_or_a_file(tmp_path):
    frame = pd.DataFrame(FILMS)
    frame.to_json(tmp_path / "films.json", orient="records")
    solvers = [
        Solver(table, compare=COMPARE) for table in (FILMS, frame, frame.set_index("name"), frame[::-1])
    ]
    for solver in [*solvers, Solver(table=tmp_path / "films.json", compare=COMPARE)]:
        assert sorted(solver.answers) == ["Alien", "Heat", "Lost", "Moon"]
        assert [solver.feedback("alien", secret) for secret in ("Heat", "Moon", "Lost")] == ["HB", "HY", "BB"]


def test_weights_come_from_a_dict_or_a_series(small):
    weights = {"bills": 1, "dills": 1, "fills": 1, "hills": np.int64(97)}
    for given in weights, pd.Series(weights):
        advice = small.hint(weights=given)
        assert advice.best == "hills" and advice.chances == pytest.approx([0.01, 0.01, 0.01, 0.97])
    with pytest.warns(InputWarning, match="multiplied"):
        assert small.hint(weights=pd.Series(weights) / 100) == advice


def test_a_feedback_function_keeps_its_own_values():
    solver = Solver(range(1, 8), feedback=lambda guess, secret: "higher" if secret > guess else "lower")
    solution = pickle.loads(pickle.dumps(solver)).solve(proof=True)
    assert (solution.worst, solution.first, solver.feedback(4, 6)) == (3, "4", "higher")
    assert pickle.loads(pickle.dumps(solution)).tree.after("lower").first == "2"
    assert solver.hint([(4, "higher")]).candidates == solver.hint("4=higher").candidates == ["5", "6", "7"]
    assert [turn.feedback for turn in solver.review([4, 2, 3])] == ["lower", "higher", "WIN"]
    assert solver.hint(weights=dict.fromkeys(range(1, 7), 1) | {7: 1000}).best == "7"
    assert solver.hint([(4, ["higher", "lower"])], boards=2).games == 9
    assert solver.solve(max_guesses=2).status == "impossible"
    assert solver.verify(solution.proof).optimal
    assert verify(solution.proof).optimal
    with pytest.raises(InputError, match="never gives 'up'"):
        solver.hint([(4, "up")])


def test_a_feedback_function_can_have_probes_and_can_fail():
    solver = Solver(
        ["a", "b", "c"], guesses=["tell"], feedback=lambda guess, secret: guess == "tell" and secret
    )
    assert (solver.solve().first, solver.answers) == ("tell", ("a", "b", "c"))
    with pytest.raises(ZeroDivisionError):
        Solver(range(3), feedback=lambda guess, secret: guess / secret)


def test_a_feedback_function_is_asked_once_about_each_guess_and_answer():
    asked = []
    Solver(["a", "b"], guesses=["x", "y"], feedback=lambda *pair: asked.append(pair))
    assert sorted(asked) == [("a", "b"), ("b", "a"), ("x", "a"), ("x", "b"), ("y", "a"), ("y", "b")]


def test_a_tree_that_names_a_feedback_function_still_verifies():
    # Asking "a" about the probe gave the feedback that is number 1, so "b" and "c" are 3 and 4.
    def tell(guess, secret):
        return secret if guess == "tell" else secret == "tell"

    puzzle = {"rules": {"kind": "own"}, "mode": "normal", "max_guesses": None, "rows": [], "first": []}
    puzzle |= {"answers": ["a", "b", "c"], "guesses": ["a", "b", "c", "tell"]}
    nodes = [
        {"guess": "tell", "next": {"2": 1, "3": 2, "4": 3}},
        *({"guess": own, "wins": True} for own in "abc"),
    ]
    tree = json.dumps({"format": "deduce-tree", "version": 2, "puzzle": puzzle, "nodes": nodes})
    audit = Solver(["a", "b", "c"], guesses=["tell"], feedback=tell).verify(tree.encode())
    assert (audit.valid, audit.complete, audit.total) == (True, True, 6)


def test_a_matrix_comes_from_an_array_a_frame_or_a_file(tmp_path):
    people, questions = ["Ann", "Bo", "Cy", "Di"], ["hat", "age"]
    cells = np.array([[0, 0, 1, 1], [7, 9, 7, 8]])
    frame = pd.DataFrame(cells, index=questions, columns=people)
    solver = Solver(matrix=cells, guesses=questions, answers=people)
    assert (solver.feedback("age", "Bo"), solver.feedback("Ann", "Bo")) == (9, "no")
    assert solver.hint([("age", 7), ("Cy", "no")]).candidates == ["Ann"]
    solver.save_matrix(tmp_path / "who.npy")
    assert np.load(tmp_path / "who.npy").shape == (6, 4)
    frame.to_csv(tmp_path / "who.csv")
    for matrix in frame, frame.reset_index(), tmp_path / "who.csv", tmp_path / "who.npy":
        solution = pickle.loads(pickle.dumps(Solver(matrix=matrix))).solve(minimize="average", proof=True)
        assert solution.total == verify(solution.proof).total == 9
    with pytest.raises(InputError, match="`age` for `Bo` is empty"):
        Solver(matrix=frame.replace(9, np.nan))
    with pytest.raises(InputError, match="shape"):
        Solver(matrix=cells, answers=people)


def test_a_list_can_have_another_rule():
    jotto = Solver(["least", "slate", "salty"], rule="letters")
    assert [jotto.feedback("least", secret) for secret in ("least", "slate", "salty")] == ["WIN", "5", "4"]


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda s: Solver("wordel"), InputError, "wordle"),
        (lambda s: Solver("sedecordle"), InputError, "see `boards`"),
        (lambda s: Solver("missing.txt"), FileError, "missing.txt"),
        (lambda s: Solver([]), InputError, "no words"),
        (lambda s: Solver(WORDS, threads=0), InputError, "threads"),
        (lambda s: Solver(WORDS, length=-1), InputError, ""),
        (lambda s: Solver(WORDS, colour="red"), TypeError, "colour"),
        (lambda s: Solver("wordle", memory=1000).solve(), TooLargeError, "see `memory`"),
        (lambda s: Solver(range(70_000), feedback=max), TooLargeError, "65,535"),
        (lambda s: Solver([1, "1"], feedback=lambda *_: 0), InputError, "twice"),
        (lambda s: s.solve(mode="easy"), InputError, "hard"),
        (lambda s: s.solve(minimize="best"), InputError, "worst"),
        (lambda s: s.solve(minimize="losses"), InputError, "see `max_guesses`"),
        (lambda s: s.solve(max_guesses=0), InputError, "from 1"),
        (lambda s: s.solve(time_limit=float("nan")), InputError, "time limit"),
        (lambda s: s.solve(["bills=BBBBB"]), ContradictionError, "no answer fits"),
        (lambda s: s.solve(boards=2, proof=True), InputError, "several boards"),
        (lambda s: s.solve(boards=0), InputError, "boards"),
        (lambda s: s.solve(depth=3), TypeError, "depth"),
        (lambda s: s.hint(["bills=BG"]), InputError, "5"),
        (lambda s: s.hint(["\ud800=BBBBB"]), InputError, "surrogate"),
        (lambda s: s.hint(weights={"bills": -1}), InputError, "-1"),
        (lambda s: s.value("xylyl"), InputError, "not a guess"),
        (lambda s: s.regret("bills", ["bills=GGGGG"]), InputError, "already won"),
        (lambda s: s.rank(by="luck"), InputError, "entropy"),
        (lambda s: s.rank(top=0), InputError, "one entry"),
        (lambda s: s.rank(boards=2), InputError, "several boards"),
        (lambda s: s.evaluate("clever"), InputError, "clever"),
        (lambda s: s.evaluate([]), InputError, "no strategy"),
        (lambda s: s.evaluate(7), TypeError, "a name or a function"),
        (lambda s: s.review([]), InputError, "no turns"),
        (lambda s: s.verify(s.solve().proof), TypeError, "nothing to verify"),
        (lambda s: s.position(["bills=BBBBB"]).class_sizes(), ContradictionError, "no answer fits"),
        (lambda s: s.position().scores("optimal"), InputError, "no score"),
    ],
)
def test_bad_input_raises_an_exception_that_names_the_cause(small, call, kind, cause):
    with pytest.raises(kind, match=cause or None):
        call(small)


def test_extreme_numbers_are_taken_or_refused(small):
    huge = 2**64 - 1
    assert len(small.hint(rivals=huge).choices) <= 5
    assert len(small.rank(top=huge)) == len(small.rank(top=huge, by="optimal")) == 5
    assert len(small.rank(top=huge, words=2, shortlist=huge, strategy="entropy")) == 10
    assert small.evaluate(sample=huge, seed=huge, trials=huge).games == 4
    assert small.solve(time_limit=1e18).status == "optimal"
    with pytest.raises(InputError, match="negative"):
        small.rank(top=-1)

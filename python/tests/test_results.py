"""Results pickle, go into pandas, and display."""

import pickle

import pandas as pd
import pytest

from deduce_solver import Solver

QUESTIONS = [
    (lambda s: s.solve(proof=True), 1, "worst"),
    (lambda s: s.solve(boards=2), 1, "worst"),
    (lambda s: s.hint(), 5, "mean"),
    (lambda s: s.regret("bills"), 1, "loss"),
    (lambda s: s.rank(top=3), 3, "guess"),
    (lambda s: s.evaluate("entropy"), 1, "mean"),
    (lambda s: s.evaluate(["entropy", "minimax"]), 2, "strategy"),
    (lambda s: s.review(["bills", "hills"]), 2, "luck"),
    (lambda s: s.verify(s.solve().tree), 1, "valid"),
]


@pytest.mark.parametrize(("ask", "rows", "column"), QUESTIONS)
def test_a_result_pickles_and_makes_a_frame(small, ask, rows, column):
    result = ask(small)
    assert pickle.loads(pickle.dumps(result)) == result
    frame = pd.DataFrame(result.to_records())
    assert len(frame) == rows and column in frame
    assert repr(result).startswith(type(result).__name__) and "<table>" in result._repr_html_()


def test_a_tree_has_a_record_for_each_game(small):
    frame = pd.DataFrame(small.solve().tree.to_records())
    assert list(frame.answer) == list(small.answers) and list(frame.turns) == [2] * 4


def test_long_lists_are_cut_short_for_display(old):
    advice = old.hint()
    assert "and 2,307 more" in repr(advice) and len(advice._repr_html_()) < 3000


def test_names_stay_text_in_a_notebook():
    solver = Solver(["<script>alert(1)</script>", "$a$"], feedback=lambda *_: "<b>")
    shown = solver.review(list(solver.answers))._repr_html_()
    assert (
        "&lt;script&gt;" in shown and "&lt;b&gt;" in shown and "<script>" not in shown and "$a$" not in shown
    )

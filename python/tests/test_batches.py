import random

import numpy as np
import pytest

from deduce_solver import DeduceError, InputError, Solver

ROWS = ["tarse=BBYBB", "colin=BYBYB"]


def test_a_batch_takes_arrays_and_agrees_with_single_calls():
    solver = Solver()
    guesses = np.array(["ivory", "zzzzz", "colin", "prior"])
    found = solver.regrets(guesses, np.array([ROWS, ROWS, [ROWS[0], ""], ROWS]))
    singles = [solver.regret("ivory", ROWS).loss, np.nan, solver.regret("colin", ROWS[:1]).loss, 0]
    np.testing.assert_array_equal(found.loss, singles)
    assert found.exact.tolist() == [True, False, True, True] and "zzzzz" in found[1].fault
    with pytest.raises(InputError, match="1 guesses, but 2 positions"):
        solver.regrets(["ivory"], [ROWS, ROWS])


def test_a_move_without_time_has_bounds_and_no_loss():
    rows = ["fuzzy=BBBBB"]
    found = Solver("wordle-2021").regrets(["vivid"], [rows], time_limit=0)
    assert np.isnan(found.loss[0]) and not found.exact[0] and 0 <= found.least_loss[0] < found.most_loss[0]


def test_a_log_is_a_file_or_records(tmp_path):
    solver, path = Solver("nerdle:5"), tmp_path / "log.csv"
    first, secret = solver.answers[0], solver.answers[-1]
    path.write_text(f"id,secret,guesses\na,{secret},{first} oops {secret}\n")
    review = solver.review_log([{"id": "a", "secret": secret, "guesses": [first, "oops", secret]}])
    assert review[0].ending == "won" and review[0].moves == solver.review_log(path)[0].moves
    assert [row["loss"] for row in review.to_records()][:2] == [solver.regret(first).loss, None]


def test_a_function_is_played_in_each_trial():
    rng = random.Random(0)
    found = Solver("nerdle:5").evaluate(lambda position: rng.choice(position.candidates), trials=5)
    low, high = found.confidence_interval
    assert found.trials == 5 and low < found.mean < high


def test_a_kernel_is_checked_and_timed():
    def most_parts(matrix, columns):
        cells = np.sort(matrix[:, columns], axis=1)
        return np.argmax((cells[:, 1:] != cells[:, :-1]).sum(axis=1))

    solver = Solver("nerdle:5")
    found = solver.bench(most_parts, "most-parts", seconds=0)
    assert found.kernels[-1] == "own" and all(row["seconds"]["own"]["runs"] == 1 for row in found.rows)
    with pytest.raises(DeduceError, match="the kernel chose row 0"):
        solver.bench(lambda matrix, columns: 0, "most-parts", seconds=0)
    with pytest.raises(ZeroDivisionError):
        solver.bench(lambda matrix, columns: 1 // 0, "most-parts", seconds=0)

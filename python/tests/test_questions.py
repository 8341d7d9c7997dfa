"""Each question gives what the command line gives."""

import pytest

from deduce_solver import InputError, Solver, catalogue, verify

ROWS = ["salet=BBYBB", "courd=BYBBB"]
OLD = "--game wordle-2021"


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(own) for key, own in value.items() if key not in ("seconds", "nodes")}
    return [timeless(own) for own in value] if isinstance(value, list) else value


def undeclared(result):
    declared = {name for kind in type(result).__mro__ for name in getattr(kind, "__annotations__", ())}
    parts = [own for name in result._parts for own in listed(getattr(result, name, None))]
    return (result.to_dict().keys() - declared).union(*map(undeclared, parts))


def listed(value):
    return value if isinstance(value, list) else [] if value is None else [value]


def test_the_two_lines_that_everyone_tries():
    assert Solver("wordle-2021").solve().worst == 5
    assert Solver("wordle").hint(["tarse=BBYBB", "colin=BYBYB"]).remaining == 5


@pytest.mark.parametrize(
    ("ask", "line"),
    [
        (lambda s: s.solve(ROWS[:1], mode="hard"), "solve salet=BBYBB --mode hard"),
        (lambda s: s.solve(ROWS[:1], max_guesses=3), "solve salet=BBYBB --max-guesses 3"),
        (
            lambda s: s.solve(ROWS[:1], minimize="losses", max_guesses=3, weights="common"),
            "solve salet=BBYBB --minimize losses --max-guesses 3 --weights common",
        ),
        (lambda s: s.solve(minimize="average", first="salet"), "solve --minimize average --first salet"),
        (lambda s: s.solve("crate=BYYBY/BGYYB", boards=2), "solve crate=BYYBY/BGYYB --boards 2"),
        (lambda s: s.hint(ROWS, weights="common"), "hint salet=BBYBB courd=BYBBB --weights common"),
        (lambda s: s.hint({"salet": "GBBBB", "courd": [0, 0, 2, 0, 2]}), "hint salet=GBBBB courd=BBGBG"),
        (lambda s: s.hint([("latch", "BGGGG")], mode="hard"), "hint latch=BGGGG --mode hard"),
        (lambda s: s.hint(ROWS, strategy="minimax"), "hint salet=BBYBB courd=BYBBB -s minimax"),
        (lambda s: s.hint([("crate", ["BYYBY", "GGYBY"])], boards=2), "hint crate=BYYBY/GGYBY --boards 2"),
        (lambda s: s.rank(by="most-parts", top=3), "rank --by most-parts --top 3"),
        (lambda s: s.rank(ROWS, strategy="entropy"), "rank salet=BBYBB courd=BYBBB --by play -s entropy"),
        (lambda s: s.rank(ROWS, by="optimal"), "rank salet=BBYBB courd=BYBBB --by optimal"),
        (lambda s: s.rank(ROWS, by="safe", top=2), "rank salet=BBYBB courd=BYBBB --by safe --top 2"),
        (lambda s: s.evaluate(["entropy", "random"], trials=3), "eval -s entropy -s random --trials 3"),
        (lambda s: s.evaluate(["minimax"], boards=3, sample=20), "eval -s minimax --boards 3 --sample 20"),
        (lambda s: s.review(["salet", "courd", "nymph"]), "review salet courd nymph"),
        (
            lambda s: s.review(["salet", "vivid"], secret=["vivid", "joker"], boards=2),
            "review salet vivid --secret vivid,joker --boards 2",
        ),
        (lambda s: s.describe(), "info"),
    ],
)
def test_a_result_is_the_command_lines_json_with_declared_attributes(old, command, ask, line):
    result = ask(old)
    assert timeless(result.to_dict()) == timeless(command(f"{line} {OLD}"))
    assert not undeclared(result)


def test_the_catalogue_is_the_command_lines(command):
    assert catalogue().to_dict() == command("list")


def test_regret_is_the_value_of_a_guess_less_that_of_the_best(old):
    best = old.hint(ROWS).choices[0]
    for guess in best.guess, "fuzzy", "igloo":
        regret, value = old.regret(guess, ROWS), old.value(guess, ROWS)
        assert regret.exact and regret.best == best.guess
        assert float(regret) == pytest.approx(value.mean - best.mean)
    assert old.regret("fuzzy", ROWS).loss > 0
    assert old.regret("batch", ["latch=BGGGG"], max_guesses=4).risky


def test_a_guess_has_a_value_on_several_boards(small):
    assert small.value("bandh", boards=2).total == 36


def test_rules_of_the_solver_hold_unless_a_call_has_others():
    solver = Solver(["bills", "dills", "fills", "hills"], guesses=["bandh"], mode="candidates")
    assert (solver.solve().worst, solver.solve(mode="normal").worst) == (4, 2)
    assert solver.solve(exclude=["bills"]).worst == 3
    assert solver.solve(mode="normal", avoid=["bandh"]).worst == 4
    assert solver.solve().worst == 4


def test_a_share_block_is_reviewed(old):
    share = "Wordle 1 2/6*\n\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩"
    with pytest.warns(UserWarning, match="hard mode"):
        review = old.review(["night", "light"], share=share, time_limit=0.1)
    assert (review.answer, review.mode, len(review)) == ("light", "hard", 2)


def test_trees_proofs_and_playbooks_are_stored_and_checked(small, old, command, tmp_path):
    solution, several = small.solve(proof=True), small.solve(boards=2)
    assert solution.tree.after("GBBBB").first == "bills" and solution.tree.after("GGGGB") is None
    for stored, name in (solution.proof, "a.proof"), (solution.tree, "a.json"), (several.playbook, "b.json"):
        stored.save(tmp_path / name)
        audit = verify(tmp_path / name)
        assert audit and audit == verify(stored) == small.verify(stored) and not undeclared(audit)
        assert audit.to_dict().items() >= command(f"verify {tmp_path / name}").items()
    assert verify(solution.proof).optimal and not verify(solution.tree).optimal

    solution.tree.save(tmp_path / "a.csv")
    assert small.verify(tmp_path / "a.csv").tree == solution.tree
    assert not small.verify(tmp_path / "a.csv", mode="candidates")
    assert not verify(bytes(solution.proof).replace(b'"bandh"', b'"zzzzz"'))
    with pytest.raises(ValueError, match="another game"):
        old.verify(solution.proof)


def test_regret_has_the_chance_that_a_guess_gives_away():
    solver = Solver(["bills", "dills", "fills"], guesses=["bandh"], max_guesses=2)
    regret = solver.regret("bills")
    assert (regret.loss, regret.chance_lost, regret.risky) == (0, pytest.approx(1 / 3), True)


def test_past_answers_and_clues_hold_for_one_call():
    solver = Solver("wordle")
    advice = solver.hint(["tarse=BBYBB", "colin=BYBYB"], past=["prior", "rigor"])
    assert advice.chances == [10 / 32, 10 / 32, 1 / 32, 1 / 32, 10 / 32]
    assert solver.hint(pattern="..gor", has="i", lacks="v").candidates == ["rigor"]


def test_the_games_of_the_sites():
    assert len(Solver("dordle").hint([("salet", ["GBBBG", "BGBGG"])]).boards) == 2
    assert len(Solver("quordle").answers) == 2315
    first = Solver("pokedle-classic", where="generation=1")
    assert len(first.guesses) == 151
    assert "Charmeleon" in first.hint("charmander=GGBGYGG").candidates


def test_a_proof_is_held_against_the_rules_that_are_named():
    solver = Solver("nerdle:5")
    proof = solver.solve(proof=True).proof
    audit = solver.verify(proof)
    assert (audit.valid, audit.game, audit.mode, audit.has_weights) == (True, "nerdle:5", "normal", False)
    with pytest.raises(InputError, match="normal mode, not hard mode"):
        solver.verify(proof, mode="hard")


def test_second_aims_and_the_cheat_sheet(tmp_path):
    solver = Solver("mastermind:4x6")
    both = solver.solve(minimize="worst,average", proof=True)
    assert (both.least_worst, both.total, solver.verify(both.proof).optimal) == (5, 5626, True)
    fives = solver.solve(minimize="losses", within=4, max_guesses=5, first=both.first)
    assert fives.lost == fives.distribution[4] <= both.distribution[4]
    both.tree.save_sheet(tmp_path / "sheet.html")
    assert f"Play <bdi>{both.first}" in (tmp_path / "sheet.html").read_text()


def test_familiar_words_say_what_they_cost():
    solver = Solver(answers=["bills", "dills", "fills", "hills"], guesses=["bandh"])
    assert solver.solve(familiar=True).unrestricted.cost == 0.5

import asyncio
import runpy
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

import nltk
import pytest
import verifiers.v1 as vf

from deduce_solver import Solver
from deduce_solver.rewards import INVALID, rewards, rows_in, shown
from deduce_wordle import WordleConfig, WordleEnv, WordleEnvConfig, WordleTaskset

SECRETS = ["apple", "brain", "chain", "cloud", "drain", "grain", "horse", "house", "mouse", "train"]


@pytest.fixture
def example(tmp_path, monkeypatch):
    """The example, with a small corpus in place of the one that NLTK would download."""
    corpus = tmp_path / "corpora" / "words"
    corpus.mkdir(parents=True)
    for name in "en", "en-basic":
        (corpus / name).write_text("\n".join(SECRETS))
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    monkeypatch.setattr(nltk, "download", lambda *args, **keywords: True)
    monkeypatch.setattr(nltk, "pos_tag", lambda words: [(word, "NN") for word in words])
    return SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[1] / "examples/regret_reward.py")))


def test_the_example_rewards_the_moves_that_textarena_takes(example, capsys):
    env = example.textarena.make("Wordle-v0")
    solver = example.solver_for(env)

    def agent(observation):
        secret = env.state.game_state["secret_word"]
        script = ["[zzzzz]", "[fuzzy] rather than [crane]", "[fuzzy]", "[vivid]", f"[{secret}]"]
        seen.append(rows_in(observation))
        return script[len(seen) - 1]

    seen = []
    earned = [reward for _, reward in example.play(env, solver, agent, seed=0)]
    secret = env.state.game_state["secret_word"]
    rows = [(guess, solver.feedback(guess, secret)) for guess in ("fuzzy", "vivid")]
    assert seen == [[], [], rows[:1], rows[:1], rows] and env.close()[0] == {0: 1}
    assert earned[:3] == [INVALID, -solver.regret("fuzzy").loss, INVALID] and INVALID < earned[1] < 0
    example.main()
    assert capsys.readouterr().out.count("Game") == 3


def test_the_environment_for_verifiers_scores_a_scripted_player():
    config = WordleConfig(id="deduce-wordle")
    env, task = WordleEnv(WordleEnvConfig(taskset=config)), next(WordleTaskset(config).load())
    solver, secret = Solver("wordle-2021"), task.data.secret
    script, heard, recorded = ["[salet]", "no word", "[fuzzy]", f"[{secret}]"], [], {}
    trace = SimpleNamespace(info={}, record_reward=lambda name, value, _: recorded.update({name: value}))

    async def turn(text=None):
        heard.append(text)
        return SimpleNamespace(last_reply=script[len(heard) - 1], terminated=False)

    @asynccontextmanager
    async def interaction(_):
        yield SimpleNamespace(turn=turn, trace=trace)

    asyncio.run(env.run(task, SimpleNamespace(player=SimpleNamespace(interaction=interaction))))
    rows = [(guess, solver.feedback(guess, secret)) for guess in ("salet", "fuzzy")]
    expected = rewards(solver, script, [[], rows[:1], rows[:1], rows])
    assert isinstance(env, vf.Env) and secret not in task.data.prompt
    assert heard[1] == shown(*rows[0]) and trace.info == {"move_rewards": expected, "won": True}
    assert recorded == {"regret": sum(expected)} and expected[:2] == [0, INVALID]

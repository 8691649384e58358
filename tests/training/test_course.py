"""Training from start to finish, in small. Compiling takes over a minute, so only one test does it."""

import copy
from dataclasses import replace

import numpy as np
import pytest

from games.bots.mind import read_mind
from games.bots.styles import HASTY, TEXTBOOK
from games.rules.rulesets import RULESETS
from training import compiler, course, kernels, self_play, tables, tune_styles
from training.course import Course
from training.recipes import RECIPES, Recipe
from training.self_play import Stage

EVERYONE = tables.Company(pool_share=30, elder_share=40, stranger_share=50)
STAGE = Stage(
    rounds=2, tables=2, rate=(1e-3, 1e-3), insight_rate=(1e-3, 1e-3), curiosity=(0.02, 0.02), company=EVERYONE
)
UNCOMPILED = compiler.Kernels(
    lambda *arrays: kernels.duel(*(array.view(np.recarray) for array in arrays[:2]), arrays[2]),
    lambda records, pool, numbers, picks, sheets: kernels.step(
        records.view(np.recarray),
        pool.view(np.recarray),
        numbers,
        picks,
        sheets._replace(news=sheets.news.view(np.recarray)),
    ),
)


def test_every_ruleset_has_a_recipe():
    assert set(RECIPES) == set(RULESETS)


def test_a_course_that_is_stopped_and_resumed_gives_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "compiled", lambda: UNCOMPILED)
    monkeypatch.setattr(course, "SAVE_EVERY", 1)
    monkeypatch.setattr(self_play, "STEPS", 8)
    monkeypatch.setitem(RECIPES, "standard", Recipe(0, 0, (replace(STAGE, rounds=1),)))
    whole = Course(
        RULESETS["classic"], Recipe(0, 0, (STAGE,), after="standard"), tmp_path / "whole", tmp_path / "whole"
    )
    parts = replace(whole, progress=tmp_path / "parts", out=tmp_path / "parts")
    whole.tune_style()
    news = list(whole.train_expert())
    assert news == [
        f"{name}: stage 1 of 1, round {done}"
        for name, done in (("standard", "1 of 1"), ("classic", "1 of 2"), ("classic", "2 of 2"))
    ]
    parts.tune_style()
    assert [next(parts.train_expert()) for _ in news] == news
    assert list(parts.train_expert()) == []
    for name in ("classic.npz", "styles.json"):
        assert (whole.out / name).read_bytes() == (parts.out / name).read_bytes()
    with (whole.out / "classic.npz").open("rb") as file:
        assert read_mind(file).network.option[tables.widths().option :].any(), "It pays no heed to its insight."


def test_tuning_keeps_a_style_sensible(monkeypatch):
    monkeypatch.setattr(tune_styles, "compiled", lambda: UNCOMPILED)
    monkeypatch.setattr(tune_styles, "PAIRS", 2)
    style = tune_styles.tune_style(RULESETS["two-player"], 1, 1, np.random.default_rng(1))
    assert style != TEXTBOOK
    assert all(getattr(style, name) >= least for name, least in tune_styles.FLOORS.items())


@pytest.mark.timeout(900)
def test_the_compiled_tables_play_as_the_python_does(monkeypatch):
    for rules in RULESETS:
        play_a_hand_both_ways(rules, EVERYONE, monkeypatch)
    play_a_hand_both_ways("standard", tables.Company(elder_share=100), monkeypatch)


def play_a_hand_both_ways(rules, company, monkeypatch):
    fast = tables.Tables([RULESETS[rules]], company, [TEXTBOOK, HASTY], np.random.default_rng(5))
    slow, picks = copy.deepcopy(fast), np.array([-1])
    while fast.records["hands"][0] < 1:
        step = fast.step(picks)
        with monkeypatch.context() as patch:
            patch.setattr(tables, "compiled", lambda: UNCOMPILED)
            expected = slow.step(picks)
        for found, wanted in zip((*step.choices, *step[2:]), (*expected.choices, *expected[2:]), strict=True):
            assert np.allclose(found, wanted, atol=1e-6)
        assert np.array_equal(step.news["thrown"], expected.news["thrown"])
        assert np.allclose(step.news["rewards"], expected.news["rewards"])
        picks = fast.records["dice"] % step.choices.counts

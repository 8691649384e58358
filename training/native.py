"""Builds the native simulator with g++, and wraps its entry points."""

import ctypes
import hashlib
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.bots import features, going_out, habits, memory, openings, options, sight, situation
from games.bots.habits import Style
from games.rules import rulesets
from training import school, simulator
from training.translate import translate

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

HERE = Path(__file__).parent
BUILD = HERE / "build"
PORTABLE = (rulesets, sight, going_out, openings, options, habits, memory, situation, features, simulator, school)
FLAGS = (
    "-std=c++20",
    "-O3",
    "-march=native",
    "-ffp-contract=off",
    "-shared",
    "-fPIC",
    "-Wno-narrowing",
    "-fno-strict-aliasing",
)
MOST_OPTIONS = 80


@cache
def library() -> ctypes.CDLL:
    source = translate(PORTABLE)
    everything = source + (HERE / "bridge.cpp").read_text() + (HERE / "portable.hpp").read_text()
    built = BUILD / f"{hashlib.sha256(everything.encode()).hexdigest()[:16]}.so"
    if not built.exists():
        BUILD.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=BUILD) as folder:  # Another process may be building it too.
            Path(folder, "portable.cpp").write_text(source)
            draft = Path(folder, built.name)
            subprocess.run(["g++", *FLAGS, f"-I{HERE}", f"-I{folder}", HERE / "bridge.cpp", "-o", draft], check=True)
            draft.replace(built)
    loaded = ctypes.CDLL(str(built))
    loaded.duel.restype = ctypes.c_double
    loaded.open_tables.restype = ctypes.c_void_p
    return loaded


def _passed(*arguments: int | NDArray[np.generic]) -> list[object]:
    return [ctypes.c_long(a) if isinstance(a, int) else a.ctypes.data_as(ctypes.c_void_p) for a in arguments]


def duel(rules: int, ours: NDArray[np.float64], theirs: NDArray[np.float64], seeds: Integers) -> float:
    """The mean reward of one style against another, over one hand for each seed."""
    return float(library().duel(*_passed(rules, np.stack([ours, theirs]), seeds, len(seeds))))


@cache
def widths() -> tuple[int, int, int]:
    """How many numbers describe a situation, an option, and the critic's view."""
    pool: list[Style] = []
    practice = school.Practice(school.Dice(1), rulesets.STANDARD, pool, 0, [school.LEARNER] * 4, [0, 0], 0, 0, 0)
    deal = practice.deal()
    seen = deal.sight(0)
    guess = memory.guess_hands(seen, deal.memory)
    shared = len(situation.situation_features(seen, guess))
    option = len(features.option_features(seen, guess, options.options(seen)[0]))
    return shared, option, shared + len(school.open_hands(practice, deal, seen))


@dataclass(slots=True)
class Step:
    """One choice at each table, and what the move before it brought."""

    rewards: Floats  # For the even seats.
    ended: Floats
    signs: Floats  # 1 where an even seat is to move, otherwise -1.
    counts: Integers
    situations: Floats
    options: Floats  # The options of all the tables, one after another.
    judged: Floats


class Tables:
    """Practice tables that move in step. Stepping any others in between spoils them."""

    def __init__(self, rules: Integers, pool: Sequence[Style], pool_share: int, random: np.random.Generator) -> None:
        self.count = len(rules)
        self._styles = np.array([astuple(style) for style in pool])
        self._options = np.empty((self.count * MOST_OPTIONS, widths()[1]), np.float32)
        seeds = random.integers(2**31, size=self.count)
        self._tables = library().open_tables(*_passed(self.count, rules, seeds, self._styles, len(pool), pool_share))

    def step(self, picks: Integers) -> Step:
        rewards, ended, signs = np.empty((3, self.count), np.float32)
        counts = np.empty(self.count, np.int64)
        situations = np.empty((self.count, widths()[0]), np.float32)
        judged = np.empty((self.count, widths()[2]), np.float32)
        buffers = (rewards, ended, signs, counts, situations, self._options, judged)
        rows = library().step(*_passed(self._tables, self.count, picks, *buffers))
        return Step(rewards, ended, signs, counts, situations, self._options[:rows].copy(), judged)

    def tally(self) -> Integers:
        """For each table: the hands played, and the even seats' lead in points."""
        figures = np.empty((self.count, 2), np.int64)
        library().tally(*_passed(self._tables, self.count, figures))
        return figures

"""How long each ruleset's bots are trained, and in what company."""

from dataclasses import replace
from typing import NamedTuple

from training.self_play import Stage
from training.tables import Company


class Recipe(NamedTuple):
    generations: int  # Of the normal level's style,
    hands: int  # each variation of which plays so many hands.
    stages: tuple[Stage, ...]
    after: str | None = None  # The ruleset whose expert this one begins as. Otherwise it begins as the elder.


AGAINST_STYLES = Company(pool_share=85, stranger_share=8, shyness=0.1)
MIXED = Company(pool_share=70, stranger_share=8, shyness=0.7)
WITH_THE_ELDER = Company(pool_share=10, elder_share=55, stranger_share=25, shyness=0.05)


def _watch(rounds: int, company: Company) -> Stage:
    """The judgement is held still, while the critic and the insight learn the game."""
    return Stage(rounds, rate=(0, 0), insight_rate=(2.5e-3, 1.5e-3), curiosity=(0, 0), company=company)


def _refine(rounds: int, company: Company) -> Stage:
    return Stage(rounds, rate=(6e-4, 1e-5), insight_rate=(1.5e-3, 5e-5), curiosity=(0.012, 0.003), company=company)


def _old_game(watching: int, playing: int) -> tuple[Stage, ...]:
    return _watch(watching, WITH_THE_ELDER), _refine(playing, WITH_THE_ELDER)


def _new_game(rounds: int, company: Company) -> tuple[Stage, ...]:
    return _watch(15, company), replace(_refine(rounds, company), rate=(1.2e-3, 1e-5), curiosity=(0.025, 0.003))


RECIPES = {
    "standard": Recipe(24, 60, _old_game(40, 900)),
    "classic": Recipe(24, 60, _old_game(10, 500), after="standard"),
    "two-player": Recipe(24, 50, _old_game(40, 500)),
    "three-player": Recipe(24, 50, _new_game(180, AGAINST_STYLES), after="standard"),
    "modern-american": Recipe(24, 80, _new_game(300, MIXED), after="standard"),
    "hand-and-foot": Recipe(24, 40, (*_new_game(360, AGAINST_STYLES), _refine(480, AGAINST_STYLES)), after="standard"),
}

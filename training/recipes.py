"""How long each ruleset's bots are trained, and in what company."""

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


def _stages(watching: int, playing: int, company: Company, *, is_new: bool = False) -> tuple[Stage, Stage]:
    """At first the judgement is held still, while the critic and the insight learn the game."""
    rate, curiosity = (1.2e-3, 0.025) if is_new else (6e-4, 0.012)
    return (
        Stage(watching, rate=(0, 0), insight_rate=(2.5e-3, 1.5e-3), curiosity=(0, 0), company=company),
        Stage(playing, rate=(rate, 1e-5), insight_rate=(1.5e-3, 5e-5), curiosity=(curiosity, 0.003), company=company),
    )


RECIPES = {
    "standard": Recipe(24, 60, _stages(40, 900, WITH_THE_ELDER)),
    "classic": Recipe(24, 60, _stages(10, 500, WITH_THE_ELDER), after="standard"),
    "two-player": Recipe(24, 50, _stages(40, 500, WITH_THE_ELDER)),
    "three-player": Recipe(24, 50, _stages(15, 180, AGAINST_STYLES, is_new=True), after="standard"),
    "modern-american": Recipe(24, 80, _stages(15, 300, MIXED, is_new=True), after="standard"),
    "hand-and-foot": Recipe(24, 40, _stages(15, 360, AGAINST_STYLES, is_new=True), after="standard"),
}

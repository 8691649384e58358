"""The three rulesets. Code asks a ruleset what it allows, never its name."""

from dataclasses import dataclass, replace
from typing import Literal

# The opening minimum from each score upwards, highest first. Below zero it depends on the ruleset.
MINIMUMS = ((3000, 120), (1500, 90), (0, 50))


@dataclass(frozen=True, slots=True)
class Ruleset:
    name: str
    players: int
    cards_dealt: int
    cards_drawn: int
    max_wilds: int
    covers_upcard: bool  # A wild card or red three turned up first is covered from the stock.
    frozen_until_opened: bool
    top_only_take: bool
    one_card_take: bool  # A one-card hand may take a one-card pile.
    black_threes_meld: bool
    canastas_to_go_out: int
    permission: Literal["required", "optional", "none"]
    concealed_bonus: int  # With a bonus comes the waived minimum; 0 means that concealed counts for nothing.
    red_threes_need_canasta: bool
    minimum_below_zero: int
    plays_on_without_stock: bool

    def minimum(self, score: int) -> int:
        """The points with which a side on this score must open."""
        for floor, points in MINIMUMS:
            if score >= floor:
                return points
        return self.minimum_below_zero


STANDARD = Ruleset(
    name="standard",
    players=4,
    cards_dealt=11,
    cards_drawn=1,
    max_wilds=2,
    covers_upcard=False,
    frozen_until_opened=False,
    top_only_take=True,
    one_card_take=True,
    black_threes_meld=False,
    canastas_to_go_out=1,
    permission="required",
    concealed_bonus=0,
    red_threes_need_canasta=True,
    minimum_below_zero=50,
    plays_on_without_stock=False,
)
CLASSIC = Ruleset(
    name="classic",
    players=4,
    cards_dealt=11,
    cards_drawn=1,
    max_wilds=3,
    covers_upcard=True,
    frozen_until_opened=True,
    top_only_take=False,
    one_card_take=False,
    black_threes_meld=True,
    canastas_to_go_out=1,
    permission="optional",
    concealed_bonus=100,
    red_threes_need_canasta=False,
    minimum_below_zero=15,
    plays_on_without_stock=True,
)
TWO_PLAYER = replace(
    CLASSIC, name="two-player", players=2, cards_dealt=15, cards_drawn=2, canastas_to_go_out=2, permission="none"
)

RULESETS = {ruleset.name: ruleset for ruleset in (STANDARD, CLASSIC, TWO_PLAYER)}

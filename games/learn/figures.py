"""The numbers and pictures of a rules page, taken from the ruleset so that the page cannot disagree with the game."""

from typing import Any

from games.rules import scoring
from games.rules.cards import POINTS
from games.rules.engine import new_game
from games.rules.rulesets import MINIMUMS, Ruleset

VALUE_GROUPS = ("JK", "AS 2H", "8C 9D TS JH QC KD", "3S 4H 5C 6D 7S")
SCORED_MELDS = ("KS KS KH KH KD KC KC", "8S 8H 8H 8D 8C 2C JK", "5C 5D 5H")
SCORED_RED_THREES = "3H"
SCORED_LEFT_IN_HAND = "AS 4D"


def rules_figures(ruleset: Ruleset) -> dict[str, Any]:
    return {
        "ruleset": ruleset,
        "values": [(cards, POINTS[cards[:2]]) for cards in VALUE_GROUPS],
        "minimums": MINIMUMS[::-1],
        "too_many_wilds": ["QS", "QH", *["2C", "2D", "JK", "2S"][: ruleset.max_wilds + 1]],
        "bonus": {
            "natural": scoring.NATURAL_CANASTA,
            "mixed": scoring.MIXED_CANASTA,
            "red_three": scoring.RED_THREE,
            "all_red_threes": scoring.ALL_RED_THREES,
            "going_out": scoring.GOING_OUT,
            "concealed": scoring.GOING_OUT + ruleset.concealed_bonus,
        },
        "target": scoring.DEFAULT_TARGET,
        "most_hands": scoring.MOST_HANDS,
        "example": _scored_example(ruleset),
    }


def _scored_example(ruleset: Ruleset) -> dict[str, Any]:
    """A side that did not go out, scored by the rules themselves."""
    game = new_game(ruleset)._replace(
        hands=(tuple(SCORED_LEFT_IN_HAND.split()), ()),
        melds=({meld[0]: tuple(meld.split()) for meld in SCORED_MELDS}, {}),
        red_threes=(tuple(SCORED_RED_THREES.split()), ()),
    )
    return {
        "melds": SCORED_MELDS,
        "red_threes": SCORED_RED_THREES,
        "in_hand": SCORED_LEFT_IN_HAND,
        "score": scoring.score_side(game, 0, went_out=False, concealed=False),
    }

"""Scoring a hand, and deciding the match."""

from collections.abc import Sequence

from games.rules.cards import points
from games.rules.melds import count_canastas, is_canasta, is_natural
from games.rules.state import Game, SideScore

NATURAL_CANASTA = 500
MIXED_CANASTA = 300
RED_THREE = 100
ALL_RED_THREES = 800
GOING_OUT = 100

DEFAULT_TARGET = 5000
MOST_HANDS = 100


def canasta_bonus(meld: Sequence[str]) -> int:
    if not is_canasta(meld):
        return 0
    return NATURAL_CANASTA if is_natural(meld) else MIXED_CANASTA


def score_side(game: Game, side: int, went_out: bool, concealed: bool) -> SideScore:
    melds = game.melds[side]
    threes = len(game.red_threes[side])
    earned = count_canastas(melds) if game.ruleset.red_threes_need_canasta else len(melds)
    lines = (
        sum(map(points, melds.values())),
        sum(map(canasta_bonus, melds.values())),
        (ALL_RED_THREES if threes == 4 else RED_THREE * threes) * (1 if earned else -1),
        GOING_OUT + game.ruleset.concealed_bonus * concealed if went_out else 0,
        -sum(map(points, game.hands[side::2])),
    )
    return SideScore(*lines, total=sum(lines))


def match_winner(game: Game, scores: tuple[int, int]) -> int | None:
    """The side that has won, if the hand in play ends on these scores. A tie plays on."""
    last_hand = game.hand_number + 1 >= (game.hand_limit or MOST_HANDS)
    if scores[0] == scores[1] or not (last_hand or max(scores) >= game.target):
        return None
    return int(scores[1] > scores[0])

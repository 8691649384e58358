"""Melding from the hand, by itself or as part of a take."""

from games.rules.cards import Cards
from games.rules.going_out import check_no_dead_end
from games.rules.melds import THREES, joined, without
from games.rules.moves import Lay
from games.rules.opening import check_minimum
from games.rules.refusals import ThreesNotMeldable
from games.rules.state import Turn


def after_meld(turn: Turn, lay: Lay) -> Turn:
    return after_laying(turn, lay, without(turn.hand, lay.values()), turn.pile)


def after_laying(turn: Turn, lay: Lay, hand: Cards, pile: Cards) -> Turn:
    """The turn once `lay` is on the table, leaving this hand and pile."""
    melds = joined(turn.ruleset, turn.melds, lay)
    if THREES in lay and len(hand) > 1:
        raise ThreesNotMeldable(reason="not_going_out")
    check_minimum(turn, lay, len(hand))
    after = Turn(turn.ruleset, hand, melds, pile, turn.stock_size, turn.minimum, turn.permission, has_drawn=True)
    check_no_dead_end(after)
    return after

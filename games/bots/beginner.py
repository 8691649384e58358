"""The easy level: sound habits with a beginner's faults on top."""

from dataclasses import replace

from games.bots.habits import by_habit, dice
from games.bots.options import plain
from games.bots.sight import DISCARD, DRAW, MELD, NATURALS, TAKE, Lay, Option, Sight
from games.bots.styles import HASTY

# It hardly looks at the other side's melds before it discards, and is not careful with its pairs.
CARELESS = replace(HASTY, feed=0.05, feed_canasta=0.1, overlook=0.0, whim=1.5, high=-1.0)
# Alone, with no partner to ask, it is also slow to finish canastas and to go out, and does not see the end coming.
DAWDLING = replace(
    CARELESS,
    out=-3.0,
    alarm=0.0,
    alarm_stock=0.0,
    spend_wilds=-4.0,
    spend_first=0.5,
    pair=0.0,
    triple=0.5,
    overlook=0.2,
)
# Its style, and the share of chances to slip that it takes. The same faults cost less in some rulesets than in others.
FAULTS = {"standard": (CARELESS, 0.65), "classic": (CARELESS, 0.9), "two-player": (DAWDLING, 0.6)}


def by_beginner(sight: Sight, luck: int) -> Option:
    style, slips = FAULTS[sight.rules.name]
    option = by_habit(sight, style, luck)
    if option.action == TAKE and sight.stock and dice(luck, 20) < slips * _easily_missed(sight, option):
        return plain(DRAW, -1)
    if option.action == DISCARD and sight.us.opened and sight.wilds() and sight.held >= 5:
        pairs = [rank for rank in range(NATURALS) if sight.hand[rank] == 2 and not sight.us.sizes[rank]]
        if pairs and dice(luck, 21) < slips:
            return Option(MELD, -1, [Lay(pairs[-1], 2, 1)])
    return option


def _easily_missed(sight: Sight, take: Option) -> float:
    """Anyone sees a card that fits a meld. A pair is less plain, and an opening or a wild card needs working out."""
    if take.wilds() or not sight.us.opened:
        return 1.0
    return 0.5 if take.lays else 0.0

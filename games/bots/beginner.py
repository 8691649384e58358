"""The easy level: sound habits with a beginner's faults on top."""

from dataclasses import replace

from games.bots.habits import by_habit, dice
from games.bots.options import plain
from games.bots.sight import DISCARD, DRAW, MELD, NATURALS, TAKE, Lay, Option, Sight
from games.bots.styles import HASTY

# It hardly looks at the other side's melds before it discards, and is not careful with its pairs.
CARELESS = replace(HASTY, feed=0.05, feed_canasta=0.1, overlook=0.0, whim=1.5, high=-1.0)
MISSES_A_TAKE = 0.6
WASTES_A_WILD = 0.5


def by_beginner(sight: Sight, luck: int) -> Option:
    option = by_habit(sight, CARELESS, luck)
    if option.action == TAKE and sight.stock and _needs_working_out(sight, option) and dice(luck, 20) < MISSES_A_TAKE:
        return plain(DRAW, -1)
    if option.action == DISCARD and sight.us.opened and sight.wilds() and sight.held >= 5:
        pairs = [rank for rank in range(NATURALS) if sight.hand[rank] == 2 and not sight.us.sizes[rank]]
        if pairs and dice(luck, 21) < WASTES_A_WILD:
            return Option(MELD, -1, [Lay(pairs[-1], 2, 1)])
    return option


def _needs_working_out(sight: Sight, take: Option) -> bool:
    """Anyone sees a card that fits a meld or a pair. Adding up an opening, or using a wild card, is harder."""
    return take.wilds() > 0 or not sight.us.opened

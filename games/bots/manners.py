"""Keeps a bot from the moves that a partner would wince at, even where they might gain a few points."""

from games.bots.endgame import by_the_score, by_the_stock
from games.bots.going_out import canastas_made
from games.bots.limits import holds_freezer, is_frozen, wild_room
from games.bots.options import options
from games.bots.sight import (
    ANSWERING,
    CANASTA,
    DISCARD,
    MELD,
    NATURALS,
    NO,
    RED_THREE,
    THREE,
    Option,
    Sight,
    is_wild,
    turns_left,
    wilds_held,
)

SMALL_PILE = 10  # Under this, the pile is not worth a wild card or a canasta.
BIG_PILE = 8  # With the discard.

# The faults, from the least to the worst. When every discard has one, the least bad stays.
RELIEF = -1  # A red three is held only where it costs dearly.
FAULTLESS = 0
SEVENTH_CARD = 1
FEEDS_PILE = 2
WASTES_WILD = 3


def sensible_options(sight: Sight) -> list[Option]:
    """What `normal` and `expert` choose from."""
    choice = by_the_stock(sight, by_the_score(sight, options(sight)))
    if sight.phase == ANSWERING and len(choice) > 1 and _holds_a_canasta(sight):
        return [option for option in choice if option.action == NO]
    for step in choice:
        if _makes_the_last_book(sight, step):
            return [option for option in choice if option.action != DISCARD]
    faults = [fault(sight, option.card) if option.action == DISCARD else WASTES_WILD for option in choice]
    least = min(faults)
    return [option for at, option in enumerate(choice) if option.action != DISCARD or faults[at] == least]


def _holds_a_canasta(sight: Sight) -> bool:
    """One that it will have a turn to lay."""
    longest = max([sight.hand[rank] for rank in range(NATURALS)])
    return turns_left(sight) > 0 and longest + min(wilds_held(sight), sight.rules.max_wilds) >= CANASTA


def _makes_the_last_book(sight: Sight, option: Option) -> bool:
    """A dirty one, from a meld that is dirty already. Until it is made, the partner cannot go out."""
    us, rules = sight.us, sight.rules
    wanted = rules.has_feet and us.lacking == 1 and us.mixed < rules.dirty_books and rules.players > rules.sides
    if not wanted or option.action != MELD:
        return False
    rank = option.additions[0].rank
    return rank < NATURALS and us.wilds[rank] > 0 and canastas_made(sight, option) > 0


def fault(sight: Sight, kind: int) -> int:
    if is_wild(kind):
        return _fault_of_wild(sight)
    if kind >= NATURALS:
        return RELIEF if kind == RED_THREE else FAULTLESS
    if sight.them.sizes[kind] and sight.pile_size + 1 >= BIG_PILE and not is_frozen(sight):
        for other in range(NATURALS):
            if sight.hand[other] and not sight.them.sizes[other]:
                return FEEDS_PILE
    return SEVENTH_CARD if _awaits_seventh(sight, kind) else FAULTLESS


def _fault_of_wild(sight: Sight) -> int:
    needless = sight.rules.always_frozen or (holds_freezer(sight) and sight.pile_size < SMALL_PILE)
    if (needless and sight.held > wilds_held(sight)) or (holds_freezer(sight) and sight.hand[THREE]):
        return WASTES_WILD
    for rank in range(NATURALS):
        if _awaits_seventh(sight, rank) and wild_room(sight, rank, 0):
            return SEVENTH_CARD
    return FAULTLESS


def _awaits_seventh(sight: Sight, rank: int) -> bool:
    return not sight.us.canastas and sight.us.sizes[rank] == CANASTA - 1 and sight.pile_size < SMALL_PILE

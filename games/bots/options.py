"""The moves worth weighing in a position, all of them legal. Portable: see docs/bots.md."""

from games.bots.going_out import way_out
from games.bots.openings import cheapest, openings
from games.bots.sight import (
    ANSWERING,
    CANASTA,
    DISCARD,
    DRAW,
    DRAWING,
    JOKER,
    MELD,
    NATURALS,
    NO,
    PASS,
    TAKE,
    TAKE_TOP,
    TWO,
    YES,
    Lay,
    Option,
    Sight,
)

OPENINGS_WEIGHED = 6


def plain(action: int, card: int) -> Option:
    lays: list[Lay] = []
    return Option(action, card, lays)


def options(sight: Sight) -> list[Option]:
    if sight.phase == ANSWERING:
        return [plain(YES, -1), plain(NO, -1)]
    if sight.phase == DRAWING:
        found = takes(sight)
        if sight.stock or not (found and must_take(sight)):
            found.append(plain(DRAW if sight.stock else PASS, -1))
        return found
    out = way_out(sight)
    if out is not None and sight.held == 1:
        return [out]
    found = melds(sight) if sight.us.opened else cheapest(sight, openings(sight, -1), OPENINGS_WEIGHED)
    if out is not None:
        found.append(out)
    for kind in range(JOKER + 1):
        if sight.hand[kind] and not (kind == JOKER and sight.hand[TWO]):
            found.append(plain(DISCARD, kind))
    return found


def must_take(sight: Sight) -> bool:
    return not sight.stock and not sight.frozen() and sight.us.sizes[sight.top] > 0


def takes(sight: Sight) -> list[Option]:
    """Takes that leave two cards or more. They meld no more than they must: the rest can follow."""
    found: list[Option] = []
    top = sight.top
    if top >= NATURALS:
        return found
    frozen = sight.frozen_for(sight.us)
    on_meld = sight.us.sizes[top] > 0 and not frozen
    with_wild = sight.hand[top] == 1 and sight.wilds() > 0 and not frozen
    if not (on_meld or with_wild or sight.hand[top] >= 2):
        return found
    if sight.held == 1 and sight.pile_size == 1:
        return found
    if not sight.us.opened:
        found = cheapest(sight, openings(sight, top), OPENINGS_WEIGHED // 2)
    else:
        take = plain(TAKE, top)
        if not on_meld:
            take.lays.append(Lay(top, 1, 1) if with_wild else Lay(top, 2, 0))
        if sight.held - take.cards() + sight.pile_gain() >= 2:
            found.append(take)
    if found and sight.rules.top_only_take and sight.pile_size > 1 and sight.held - found[0].cards() >= 2:
        found.append(Option(TAKE_TOP, top, found[0].lays))
    return found


def melds(sight: Sight) -> list[Option]:
    """Steps of one rank each for a side that has opened. Any sensible meld is a few of them."""
    found: list[Option] = []
    wilds = sight.wilds()
    for rank in range(NATURALS):
        held = sight.hand[rank]
        size = sight.us.sizes[rank]
        if not size and held < 2:
            continue
        least = 1 if size else 3
        room = min(wilds, sight.rules.max_wilds - sight.us.wilds[rank])
        short = CANASTA - size - held
        if held >= least:
            _offer(sight, Lay(rank, least, 0), found)
        if held > least:
            _offer(sight, Lay(rank, held, 0), found)
        if short < 0 and CANASTA - size > least:
            _offer(sight, Lay(rank, CANASTA - size, 0), found)
        if short > 0 and short <= room and not (is_natural_in_the_making(sight, rank) and can_wait(sight, rank)):
            _offer(sight, Lay(rank, held, short), found)
        if room and not size and held == 2:
            _offer(sight, Lay(rank, 2, 1), found)
        if room and size and size != CANASTA - 1 and not is_natural_in_the_making(sight, rank):
            _offer(sight, Lay(rank, 0, 1), found)
    return found


def is_natural_in_the_making(sight: Sight, rank: int) -> bool:
    return not sight.us.wilds[rank] and sight.us.sizes[rank] + sight.hand[rank] >= 5


def can_wait(sight: Sight, rank: int) -> bool:
    """Whether nothing calls for a wild card on a natural meld: no canasta is lacking, and cards and time remain."""
    needed = sight.rules.canastas_to_go_out
    if sight.us.canastas < needed or sight.turns_left() < 3 or sight.them.sizes[rank]:
        return False
    shortest = min(sight.left, sight.right) if sight.right else sight.left
    if sight.them.canastas + sight.them.nearly_canastas() >= needed and shortest <= 5:
        return False
    return sight.pile[rank] < 2


def _offer(sight: Sight, lay: Lay, found: list[Option]) -> None:
    if sight.held - lay.naturals - lay.wilds >= 2:
        found.append(Option(MELD, -1, [lay]))

"""Play by rules of thumb, with no memory: the normal level. Portable: see docs/bots.md."""

from dataclasses import dataclass

from games.bots.going_out import way_out
from games.bots.openings import LEAST_COST, cheapest, opening_cost, openings
from games.bots.options import can_wait, is_natural_in_the_making, must_take, plain, takes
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
    POINTS,
    TAKE,
    THREE,
    TWO,
    YES,
    Lay,
    Option,
    Sight,
)


@dataclass(slots=True)
class Style:
    """How much a player cares about each thing. The numbers have no unit, and most lie between 0 and 3."""

    take: float  # Taking the pile: the wish to,
    take_cards: float  # less the cards it costs,
    take_wild: float  # a wild card among them,
    take_bare: float  # being left nearly empty-handed,
    take_fits: float  # and more if the top card lengthens a meld.
    open: float  # Opening from the hand: the wish to,
    open_late: float  # more as the stock runs down,
    open_pile: float  # and with a big pile to play for,
    open_high: float  # and with a high minimum.
    new_meld: float  # Starting another meld: the wish to,
    new_meld_length: float  # more if it is long,
    new_meld_hand: float  # or the hand is,
    new_meld_frozen: float  # and less while the pile is frozen.
    keep_pair: float  # Holding a pair back for a frozen pile.
    keep_cards: float  # Holding cards back so as not to run out of discards.
    spend_wilds: float  # Finishing a mixed canasta: the wish to,
    spend_first: float  # more while the side needs one to go out.
    pair_and_wild: float  # Melding a pair with a wild card, to get ready to go out.
    alarm: float  # Laying everything down when the other side might go out,
    alarm_stock: float  # or the stock is low.
    out: float  # Going out: the wish to,
    out_their_cards: float  # more to catch the other side with cards,
    out_their_melds: float  # or before it finishes canastas,
    out_our_cards: float  # less with cards in the other hand of this side,
    out_our_melds: float  # or canastas to come,
    out_lead: float  # or when this side has the better table.
    pair: float  # Discarding: the worth of a pair,
    triple: float  # of three or more,
    fits: float  # of a card for our meld,
    high: float  # and of card points.
    feed: float  # The fear of a card that goes on their meld,
    feed_canasta: float  # of one that brings them near a canasta,
    fresh: float  # of one they may hold a pair of,
    fresh_frozen: float  # the same with the pile frozen,
    thrown: float  # and the comfort of a rank thrown before.
    save_three: float  # Keeping a black three while the pile is small.
    wild: float  # The worth of a wild card,
    freeze: float  # less for freezing the pile against many melds.
    overlook: float  # The share of piles that go unnoticed.
    whim: float  # The part that chance plays in a discard.


def by_habit(sight: Sight, style: Style, luck: int) -> Option:
    """The option this style picks. `luck` is a number below 2**20 that settles ties and lapses."""
    if sight.phase == ANSWERING:
        return plain(YES if _wants_out(sight, style, sight.held) else NO, -1)
    if sight.phase == DRAWING:
        return _draw(sight, style, luck)
    out = way_out(sight)
    if out is not None and (sight.held == 1 or _wants_out(sight, style, sight.partner)):
        return out
    if sight.held > 2:
        meld = _meld(sight, style) if sight.us.opened else _open(sight, style)
        if meld is not None:
            return meld
    return _discard(sight, style, luck)


def dice(luck: int, throw: int) -> float:
    return (luck + 1) * (7919 + 104729 * throw * throw + 611953 * throw) % 1009 / 1009


def _draw(sight: Sight, style: Style, luck: int) -> Option:
    found = takes(sight)
    if found and found[0].action == TAKE:
        take = found[0]
        if must_take(sight):
            return take
        wish = 2 * style.take + sight.pile_size - style.take_cards * take.cards() - 2 * style.take_wild * take.wilds()
        if sight.held - take.cards() + sight.pile_gain() <= 4:
            wish -= 2 * style.take_bare
        if sight.us.sizes[sight.top]:
            wish += 2 * style.take_fits if sight.us.sizes[sight.top] < CANASTA else -2.0
        if wish > 0 and dice(luck, 0) >= style.overlook:
            return take
    return plain(DRAW if sight.stock else PASS, -1)


def _wants_out(sight: Sight, style: Style, left_behind: int) -> bool:
    """`left_behind` is the number of cards that the side would be caught with."""
    ours = sight.us.on_table(sight.rules) + 100 + 10 * (sight.held + sight.partner) - 22 * left_behind
    theirs = sight.them.on_table(sight.rules) - 12 * (sight.left + sight.right)
    if sight.phase != ANSWERING and not sight.us.canastas:
        ours += 300
    if max(sight.us.score + ours, sight.them.score + theirs) >= sight.target or not sight.hands_left:
        return sight.us.score + ours > sight.them.score + theirs
    wish = (
        style.out
        + 0.1 * style.out_their_cards * (sight.left + sight.right)
        + 0.5 * style.out_their_melds * sight.them.nearly_canastas()
        - 0.2 * style.out_our_cards * left_behind
        - 0.5 * style.out_our_melds * sight.us.nearly_canastas()
        - 0.001 * style.out_lead * (ours - theirs)
    )
    return wish > 0 or sight.turns_left() < 1


def _alarmed(sight: Sight, style: Style) -> bool:
    if sight.turns_left() < style.alarm_stock:
        return True
    shortest = min(sight.left, sight.right) if sight.right else sight.left
    return sight.them.canastas >= sight.rules.canastas_to_go_out and shortest <= 3 * style.alarm


def _open(sight: Sight, style: Style) -> Option | None:
    wish = (
        4 * style.open
        + 0.1 * style.open_late * (60 - sight.stock)
        + 0.2 * style.open_pile * sight.pile_size
        + 0.02 * style.open_high * (sight.us.minimum - 50)
    )
    alarmed = _alarmed(sight, style)
    if wish < LEAST_COST and not alarmed:
        return None  # Spares the search, which is long for a big hand.
    found = cheapest(sight, openings(sight, -1), 1)
    return found[0] if found and (alarmed or wish >= opening_cost(sight, found[0])) else None


def _meld(sight: Sight, style: Style) -> Option | None:
    """Everything to lay this turn: canastas first, then naturals, then what a hurry calls for."""
    lays: list[Lay] = []
    us = sight.us
    alarmed = _alarmed(sight, style)
    frozen = sight.frozen()
    spare = sight.held - 2
    wilds = sight.wilds()
    ranks = [rank for rank in range(NATURALS) if us.sizes[rank] or sight.hand[rank] >= 2]
    finished = -1
    nearest = 4
    for rank in ranks:
        short = CANASTA - us.sizes[rank] - sight.hand[rank]
        if short < nearest and us.sizes[rank] < CANASTA and _finishes(sight, style, rank, alarmed):
            finished = rank
            nearest = short
    if finished >= 0:
        return Option(MELD, -1, [Lay(finished, min(sight.hand[finished], spare), max(0, nearest))])
    ready = us.canastas >= sight.rules.canastas_to_go_out
    for rank in ranks:
        held = sight.hand[rank]
        count = held
        extra = 0
        if us.sizes[rank]:
            if frozen and not alarmed and held >= 2 and style.keep_pair * sight.pile_size > 3:
                count = held - 2
            elif not alarmed and not ready and spare - held < 2 * style.keep_cards - 2:
                count = 0
        elif held == 2:
            extra = int(wilds > 0 and (alarmed or ready) and style.pair_and_wild * wilds + int(alarmed) > 2)
            count = 2 * extra
        elif not alarmed and _new_meld_wish(sight, style, held, spare) < 0:
            count = 0
        if count and count + extra <= spare:
            lays.append(Lay(rank, count, extra))
            spare -= count + extra
            wilds -= extra
    if not lays and wilds and sight.turns_left() < 1:
        return _shed_wild(sight)
    return Option(MELD, -1, lays) if lays else None


def _finishes(sight: Sight, style: Style, rank: int, alarmed: bool) -> bool:
    """Whether to make this meld a canasta now."""
    short = CANASTA - sight.us.sizes[rank] - sight.hand[rank]
    if CANASTA - sight.us.sizes[rank] > sight.held - 2:
        return False
    if short <= 0:
        return True
    if short > min(sight.wilds(), sight.rules.max_wilds - sight.us.wilds[rank]):
        return False
    if is_natural_in_the_making(sight, rank) and can_wait(sight, rank):
        return False
    wish = style.spend_wilds + int(sight.us.wilds[rank] > 0) + 0.5 * (sight.wilds() - short)
    if sight.us.canastas < sight.rules.canastas_to_go_out:
        wish += style.spend_first
    return alarmed or wish >= short


def _new_meld_wish(sight: Sight, style: Style, held: int, spare: int) -> float:
    wish = style.new_meld + style.new_meld_length * (held - 3) + 0.3 * style.new_meld_hand * (spare - held - 4)
    return wish - 0.2 * style.new_meld_frozen * sight.pile_size if sight.frozen() else wish


def _shed_wild(sight: Sight) -> Option | None:
    """On the last turn a wild card is better on the table than in the hand."""
    for rank in range(NATURALS):
        room = sight.us.wilds[rank] < sight.rules.max_wilds
        if sight.us.sizes[rank] and room and not is_natural_in_the_making(sight, rank):
            return Option(MELD, -1, [Lay(rank, 0, 1)])
    return None


def _discard(sight: Sight, style: Style, luck: int) -> Option:
    frozen = sight.frozen_for(sight.them)
    stake = 0.5 + 0.25 * sight.pile_size
    fresh = stake * (style.fresh_frozen if frozen else style.fresh) * min(sight.left, 14) / 200
    best = -1
    least = 1e9
    for kind in range(JOKER + 1):
        held = sight.hand[kind]
        if not held:
            continue
        regret = (0.001 + style.whim) * dice(luck, kind + 1)
        if kind == THREE:
            regret += style.save_three - 1 - 0.3 * sight.pile_size
        elif kind >= TWO:
            regret += 4 * style.wild + 2 * (kind - TWO)
            if not frozen:
                regret -= 0.3 * style.freeze * (sum(sight.them.sizes) - sum(sight.us.sizes)) / 3
        else:
            ours = sight.us.sizes[kind]
            theirs = sight.them.sizes[kind]
            regret += 0.0 if held == 1 else style.pair if held == 2 else style.pair + style.triple
            regret += 0.05 * style.high * POINTS[kind] + (style.fits if ours and ours < CANASTA else 0.0)
            if theirs and not frozen:
                regret += 2 * style.feed * stake + (style.feed_canasta * (theirs - 2) if theirs < CANASTA else 0.0)
            else:
                melded = ours + theirs - sight.us.wilds[kind] - sight.them.wilds[kind]
                unseen = 8 - held - melded - sight.pile[kind]
                regret += fresh * unseen * (unseen - 1) / (1 + style.thrown * style.thrown * sight.pile[kind])
        if regret < least:
            best = kind
            least = regret
    return plain(DISCARD, best)

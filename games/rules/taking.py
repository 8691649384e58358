"""Taking the pile: when it is blocked or frozen, what a take does, and finding one."""

from collections.abc import Iterator, Sequence

from games.rules.cards import RANK, RED_THREES, WILDS, Cards
from games.rules.going_out import has_leave, lay_everything
from games.rules.laying import after_laying
from games.rules.melds import MELD_NATURALS, THREES, by_rank, is_canasta, without
from games.rules.moves import Lay, Take
from games.rules.opening import find_opening
from games.rules.refusals import MustTakePile, PileBlocked, PileFrozen, Refusal
from games.rules.state import Turn

FREEZING = WILDS | RED_THREES


def blocks(top: str) -> bool:
    return top in WILDS or top[0] == THREES


def is_frozen(pile: Sequence[str]) -> bool:
    """Frozen to everybody, by a card in it."""
    return not FREEZING.isdisjoint(pile)


def is_frozen_for(turn: Turn) -> bool:
    return (turn.ruleset.frozen_until_opened and not turn.melds) or is_frozen(turn.pile)


def picked_up(pile: Cards, top_only: bool) -> Cards:
    """The cards that a take brings into the hand."""
    return () if top_only else tuple([card for card in pile[:-1] if card not in RED_THREES])


def after_take(turn: Turn, take: Take) -> Turn:
    top = turn.pile[-1]
    rank = RANK[top]
    if take.top_only and not turn.ruleset.top_only_take:
        raise MustTakePile("In this ruleset the pile is taken whole or not at all.", card=top, reason="whole")
    if blocks(top):
        raise PileBlocked(card=top, reason="wild" if top in WILDS else "three")
    if len(turn.hand) == len(turn.pile) == 1 and not turn.ruleset.one_card_take:
        raise PileBlocked("A hand of one card may not take a pile of one card.", card=top, reason="one_card")
    hand = without(turn.hand, take.melds.values())
    with_top = take.melds.get(rank, ())
    if is_frozen_for(turn) and sum([RANK[card] == rank for card in with_top]) < MELD_NATURALS:
        raise PileFrozen(rank=rank, reason="card" if is_frozen(turn.pile) else "unopened")
    lay = {**take.melds, rank: (*with_top, top)}
    pile = turn.pile[:-1] if take.top_only else ()
    return after_laying(turn, lay, hand + picked_up(turn.pile, take.top_only), pile)


def can_take(turn: Turn, take: Take) -> bool:
    try:
        after_take(turn, take)
    except Refusal:
        return False
    return True


def must_take(turn: Turn) -> bool:
    """With the stock gone, a top card that can join the side's meld by itself has to."""
    return can_take(turn, Take())


def find_take(turn: Turn, top_only: bool = False) -> Take | None:
    """A legal take, if there is one, using as little of the hand as it can."""
    top = turn.pile[-1]
    if blocks(top):
        return None
    lays = _smallest_lay(turn, top) if turn.melds else _opening_lays(turn, top, picked_up(turn.pile, top_only))
    for lay in lays:
        if can_take(turn, take := Take(lay, top_only)):
            return take
    return None


def _smallest_lay(turn: Turn, top: str) -> Iterator[Lay]:
    """Once a side has opened, whatever a larger take could do can be done by melding after the smallest."""
    rank = top[0]
    frozen = is_frozen(turn.pile)
    if rank in turn.melds and not frozen:
        yield {}
        return
    naturals = [card for card in turn.hand if RANK[card] == rank]
    if len(naturals) >= MELD_NATURALS:
        yield {rank: naturals[:MELD_NATURALS]}
    elif naturals and not frozen and (wilds := by_rank(turn.hand)[1]):
        yield {rank: [naturals[0], wilds[-1]]}


def _opening_lays(turn: Turn, top: str, gained: Cards) -> Iterator[Lay]:
    """An opening that keeps two cards; failing that, those that could go out at once."""
    opening = find_opening(turn, len(turn.hand) + len(gained) - 2, top, is_frozen_for(turn))
    if opening is not None:
        yield opening
    if len(gained) > 1 or not has_leave(turn):
        return
    for kept in [()] if gained else [(), *((card,) for card in dict.fromkeys(turn.hand))]:
        cards = (*without(turn.hand, [kept]), top)
        if (lay := lay_everything(turn.ruleset, {}, cards)) is not None:
            yield _less(lay, top)
        elif gained and (lay := lay_everything(turn.ruleset, {}, cards + gained)) is not None:
            # The one card under the top would complete the last canasta, in a meld of its own after the take.
            yield _less(_less(_with_wild_in_canasta(lay, gained[0]), gained[0]), top)


def _with_wild_in_canasta(lay: dict[str, list[str]], card: str) -> dict[str, list[str]]:
    """If `card` is wild, swap it with a wild card in a canasta, which can do without it for a moment."""
    places = [(cards, index) for cards in lay.values() for index, other in enumerate(cards) if other in WILDS]
    spare = [(cards, index) for cards, index in places if is_canasta(cards)]
    if card in WILDS and spare:
        source, position = next((cards, index) for cards, index in places if cards[index] == card)
        canasta, index = spare[0]
        source[position], canasta[index] = canasta[index], card
    return lay


def _less(lay: dict[str, list[str]], card: str) -> dict[str, list[str]]:
    """The lay without one copy of `card`, taken from the longest meld that has it."""
    max((cards for cards in lay.values() if card in cards), key=len).remove(card)
    return {rank: cards for rank, cards in lay.items() if cards}

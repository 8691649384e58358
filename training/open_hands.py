"""Everybody's cards. The critic judges moves by them, and the expert's hunches are checked against them."""

from games.bots.limits import blocks, frozen_for
from games.bots.sight import ACE, CANASTA, DRAWING, JOKER, NATURALS, SEVEN, THREE, TWO, Sight
from games.bots.situation import Numbers, holding_features, opening_reach
from training.deal import Deal
from training.practice import ELDER, LEARNER, Practice

NO_SEAT = (0.0,) * 18
TRUTHS = 4  # So many of a rank's open numbers, from the first, are what the expert has hunches about.


def open_hands(table: Practice) -> Numbers:
    deal, sight = table.deal, table.sight
    sides = deal.rules.sides
    us, them = sight.seat % sides, (sight.seat + 1) % sides
    takes = sight.phase == DRAWING and _can_take(deal, sight, sight.seat, sight.top)
    taking = takes, takes * min(sight.pile_size, sight.rules.cards_taken, 40) / 12
    return (
        _pile_chances(deal, sight, sight.seat)
        + _seat(table, 1)
        + _seat(table, 2)
        + _seat(table, 3)
        + _canasta_chances(deal, us)
        + _canasta_chances(deal, them)
        + (_canasta_chances(deal, (us + 2) % sides) if sides > 2 else _big_stakes(deal, us) + _big_stakes(deal, them))
        + taking
    )


def open_rank(deal: Deal, sight: Sight, rank: int) -> Numbers:
    players, sides = deal.rules.players, deal.rules.sides
    left, right, partner = (sight.seat + 1) % players, (sight.seat - 1) % players, (sight.seat + sides) % players
    on_left, on_right = deal.seats[left].hand[rank], deal.seats[right].hand[rank]
    across = deal.seats[partner].hand[rank] * (players > sides)
    return (
        _can_take(deal, sight, left, rank),
        on_left >= 1,
        across >= 1,
        across >= 2,
        on_left >= 2,
        on_left / 4,
        across / 4,
        on_right >= 1,
        on_right >= 2,
        on_right / 4,
        _can_take(deal, sight, partner, rank),
        _can_take(deal, sight, right, rank),
    )


def _seat(table: Practice, offset: int) -> Numbers:
    deal, sight = table.deal, table.sight
    if offset >= deal.rules.players:
        return NO_SEAT
    seat = (sight.seat + offset) % deal.rules.players
    held = holding_features(deal.rules, deal.seats[seat].hand, deal.sides[seat % deal.rules.sides])
    player = table.players[seat] > LEARNER, table.players[seat] == ELDER
    return held + _pile_chances(deal, sight, seat) + player


def _can_take(deal: Deal, sight: Sight, seat: int, rank: int) -> bool:
    """It is exact once the side has opened, and a good guess before."""
    side, hand = deal.sides[seat % deal.rules.sides], deal.seats[seat].hand
    if blocks(sight, side, rank):
        return False
    wilds = hand[TWO] + hand[JOKER]
    if hand[rank] < 2 and (frozen_for(sight, side) or not (side.sizes[rank] or (hand[rank] and wilds))):
        return False
    if side.opened:
        return True
    with_top = hand.copy()
    with_top[rank] += not deal.rules.american
    return opening_reach(with_top, wilds, side) >= 1


def _pile_chances(deal: Deal, sight: Sight, seat: int) -> Numbers:
    """How many of the seat's cards the next seat could take, and how many it could not."""
    hand = deal.seats[seat].hand
    unsafe = safe = 0
    for kind in range(THREE + 1):
        if hand[kind] and _can_take(deal, sight, (seat + 1) % deal.rules.players, kind):
            unsafe += hand[kind]
        else:
            safe += hand[kind]
    share = unsafe / max(1, safe + unsafe)
    return share, min(safe, 6) / 3, share * min(sight.pile_size, sight.rules.cards_taken, 40) / 12


def _owned(deal: Deal, side: int, kind: int) -> int:
    """In the side's hands, feet and talons."""
    count = 0
    for seat in range(side, deal.rules.players, deal.rules.sides):
        count += deal.seats[seat].hand[kind] + deal.seats[seat].waiting[kind]
    return count


def _canasta_chances(deal: Deal, number: int) -> Numbers:
    """The side's ranks by their length, counting its hands: those still natural, the mixed, then with the pile."""
    side = deal.sides[number]
    counts = [0.0] * 8
    for rank in range(NATURALS):
        length = side.sizes[rank] + _owned(deal, number, rank)
        if side.sizes[rank] < CANASTA:
            if length >= 5:
                counts[min(length, CANASTA) - 5 + 3 * (side.wilds[rank] > 0)] += 0.5
            counts[6] += 0.5 * (length < CANASTA <= length + deal.pile_counts[rank])
            counts[7] += 0.5 * (length < 5 <= length + deal.pile_counts[rank])
    return counts[0], counts[1], counts[2], counts[3], counts[4], counts[5], counts[6], counts[7]


def _big_stakes(deal: Deal, number: int) -> Numbers:
    """The side's wild cards, and in Modern American how its aces and sevens stand."""
    side = deal.sides[number]
    made = near = caught = 0
    for rank in (ACE, SEVEN):
        if deal.rules.american and not side.wilds[rank] and side.sizes[rank] < CANASTA:
            length = side.sizes[rank] + _owned(deal, number, rank)
            made += length >= CANASTA
            near += side.sizes[rank] > 0 and length == CANASTA - 1
            for seat in range(number, deal.rules.players, 2):
                caught += deal.seats[seat].hand[rank] >= 3
    return (_owned(deal, number, TWO) + _owned(deal, number, JOKER)) / (2 * deal.rules.packs), 2 * made, near, caught

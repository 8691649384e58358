"""The numbers that the expert judges an option by, theme by theme. Portable: see docs/bots.md."""

from games.bots.going_out import natural_canastas
from games.bots.memory import Guess
from games.bots.sight import (
    CANASTA,
    DISCARD,
    DRAW,
    JOKER,
    MELD,
    NATURALS,
    NO,
    OUT,
    PASS,
    POINTS,
    TAKE,
    TAKE_TOP,
    THREE,
    TWO,
    YES,
    Option,
    Sight,
)
from games.bots.situation import opening_reach

# Where each theme's numbers lie among an option's.
THEMES = {
    "action": slice(0, 12),
    "danger": slice(12, 26),
    "hand": slice(26, 39),
    "melds": slice(39, 52),
    "prospects": slice(52, 60),
}


def option_features(sight: Sight, guess: Guess, option: Option) -> list[float]:
    kind = focus(option)
    return [
        *action_features(option, kind),
        *danger_features(sight, guess, kind, option.action == DISCARD),
        *hand_features(sight, option, kind),
        *meld_features(sight, option, kind),
        *prospect_features(sight, guess, kind),
    ]


def focus(option: Option) -> int:
    """The kind that the option is chiefly about, or -1."""
    if option.action == MELD:
        return option.lays[0].rank
    return -1 if option.action == OUT else option.card


def action_features(option: Option, kind: int) -> list[float]:
    action = option.action
    return [
        float(action == DRAW),
        action == PASS,
        action == TAKE,
        action == TAKE_TOP,
        action == MELD,
        action == DISCARD,
        action == OUT,
        action == YES,
        action == NO,
        kind == THREE,
        kind >= TWO,
        POINTS[kind] / 20 if kind >= 0 else 0.0,
    ]


def danger_features(sight: Sight, guess: Guess, kind: int, discarding: bool) -> list[float]:
    """What the other side could do with the rank."""
    if kind < 0 or kind >= NATURALS:
        return [0.0] * 14
    theirs = sight.them.sizes[kind]
    risk = guess.risk[kind] * discarding
    return [
        risk,
        risk * min(sight.pile_size, 30) / 10,
        guess.left_pair[kind],
        theirs > 0,
        theirs / 7 if theirs < CANASTA else 0.0,
        theirs == CANASTA - 1,
        theirs >= CANASTA,
        theirs > 0 and not sight.them.wilds[kind],
        guess.left.known[kind] == 1,
        guess.left.known[kind] >= 2,
        guess.left.declined(kind),
        guess.left.thrown(kind),
        min(sight.pile[kind], 4) / 2,
        guess.unseen[kind] / 4,
    ]


def hand_features(sight: Sight, option: Option, kind: int) -> list[float]:
    """The hand that the option leaves."""
    hand = sight.hand.copy()
    wilds = sight.wilds() - option.wilds()
    held = sight.held - option.cards()
    for lay in option.lays:
        hand[lay.rank] -= lay.naturals
    if option.action == DISCARD:
        hand[kind] -= 1
        wilds -= kind >= TWO
    elif option.action == TAKE:
        for taken in range(JOKER + 1):
            hand[taken] += sight.pile[taken] - (taken == kind)
        wilds += sight.pile[TWO] + sight.pile[JOKER]
        held += sight.pile_gain()
    pairs = 0
    strays = 0
    in_reach = 0
    for rank in range(NATURALS):
        size = sight.us.sizes[rank]
        pairs += (hand[rank] >= 2) - (sight.hand[rank] >= 2)
        strays += hand[rank] == 1 and not size and not (rank == kind and option.action != DISCARD)
        in_reach += size < CANASTA and size + hand[rank] >= CANASTA - 1
    natural = kind >= 0 and kind < NATURALS
    kept = hand[kind] if kind >= 0 else -1
    return [
        pairs / 2,
        strays / 4,
        in_reach / 2,
        natural and kept == 0,
        natural and kept == 1,
        natural and kept == 2,
        natural and kept >= 3,
        min(held, 30) / 12,
        held <= 2,
        held <= 4,
        min(wilds, 5) / 3,
        wilds == 0,
        opening_reach(sight, hand, wilds) - opening_reach(sight, sight.hand, sight.wilds())
        if option.action == DISCARD
        else 0.0,
    ]


def meld_features(sight: Sight, option: Option, kind: int) -> list[float]:
    """What the option does to this side's melds."""
    us = sight.us
    taken = int(option.action == TAKE or option.action == TAKE_TOP)
    size = us.sizes[kind] if kind >= 0 else 0
    after = size + taken
    mixed = kind >= 0 and us.wilds[kind] > 0
    made = 0
    started = 0
    spoiled = 0
    for lay in option.lays:
        before = us.sizes[lay.rank]
        made += before < CANASTA and before + lay.naturals + lay.wilds >= CANASTA
        started += not before
        if lay.wilds and not us.wilds[lay.rank]:
            spoiled += before + sight.hand[lay.rank]
        if lay.rank == kind:
            after += lay.naturals + lay.wilds
            mixed = mixed or lay.wilds > 0
    return [
        option.cards() / 4,
        option.wilds() / 2,
        started / 2,
        made > 0 or (size < CANASTA and after >= CANASTA),
        natural_canastas(sight, option),
        spoiled / 5,
        size > 0,
        size >= CANASTA,
        after / 7 if after < CANASTA else 0.0,
        after == CANASTA - 2,
        after == CANASTA - 1,
        mixed,
        kind >= 0 and us.wilds[kind] == sight.rules.max_wilds,
    ]


def prospect_features(sight: Sight, guess: Guess, kind: int) -> list[float]:
    """Where more of the rank may come from."""
    if kind < 0 or kind >= NATURALS:
        return [0.0] * 8
    reachable = sight.us.sizes[kind] + sight.hand[kind] + guess.partner.known[kind] + guess.unseen[kind]
    return [
        guess.partner_pair[kind],
        min(guess.partner.known[kind], 3) / 2,
        guess.partner.declined(kind),
        guess.partner.thrown(kind),
        min(guess.right.known[kind], 3) / 2,
        guess.right.declined(kind),
        guess.right.thrown(kind),
        reachable >= CANASTA,
    ]

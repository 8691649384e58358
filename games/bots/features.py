"""The numbers that the expert judges an option by. Train again after changing them."""

from games.bots.american import is_a_gamble, is_costly, must_be_finished, special_gap
from games.bots.going_out import canastas_made, natural_canastas
from games.bots.limits import is_dead
from games.bots.memory import Guess
from games.bots.sight import (
    CANASTA,
    DISCARD,
    DRAW,
    FOOT,
    JOKER,
    KINDS,
    LAY_THREE,
    MELD,
    NATURALS,
    NO,
    OUT,
    PASS,
    POINTS,
    RED_THREE,
    TAKE,
    TAKE_TOP,
    THREE,
    TWO,
    WILD_MELD,
    YES,
    Option,
    Sight,
    cards_laid,
    is_wild,
    wilds_held,
    wilds_laid,
)
from games.bots.situation import Numbers, opening_reach, pile_worth

NO_DANGER = (0.0,) * 14
NO_PROSPECT = (0.0,) * 16


def option_features(sight: Sight, guess: Guess, option: Option) -> Numbers:
    kind = _focus(option)
    natural = 0 <= kind < NATURALS
    discarding = option.action == DISCARD
    if sight.rules.american:
        own = _american_features(sight, guess, option, kind)
    else:
        own = _foot_features(sight, option, kind) if sight.rules.has_feet else _classic_features(sight, kind)
    return (
        _action_features(option.action, kind)
        + (_danger_features(sight, guess, kind, discarding) if natural else NO_DANGER)
        + _hand_features(sight, option, kind)
        + _meld_features(sight, option, kind)
        + (_prospect_features(sight, guess, kind, discarding) if natural else NO_PROSPECT)
        + own
    )


def option_aim(sight: Sight, option: Option) -> Numbers:
    """The rank that the option is about, or else NATURALS, whether it is thrown, and onto how much."""
    kind, discarding = _focus(option), option.action == DISCARD
    stake = discarding * min(sight.pile_size, sight.rules.cards_taken, 30) / 10
    return kind if 0 <= kind < NATURALS else NATURALS, discarding, stake


def _focus(option: Option) -> int:
    """The kind that the option is chiefly about, or -1."""
    if option.action == MELD:
        return option.additions[0].rank
    return -1 if option.action in (OUT, FOOT) else option.card


def _action_features(action: int, kind: int) -> Numbers:
    return (
        action == DRAW,
        action == PASS,
        action == TAKE,
        action == TAKE_TOP,
        action in (MELD, FOOT),
        action == DISCARD,
        action == OUT,
        action == YES,
        action == NO,
        kind in (THREE, RED_THREE),
        is_wild(kind),
        POINTS[kind] / 20 if kind >= 0 else 0.0,
    )


def _danger_features(sight: Sight, guess: Guess, rank: int, discarding: bool) -> Numbers:
    """What the next seat could do with the rank."""
    theirs = sight.them.sizes[rank]
    risk = guess.risk[rank] * discarding
    return (
        risk,
        risk * min(sight.pile_size, sight.rules.cards_taken, 30) / 10,
        guess.left_pair[rank],
        theirs > 0,
        theirs / CANASTA if theirs < CANASTA else 0.0,
        theirs == CANASTA - 1,
        theirs >= CANASTA,
        theirs > 0 and not sight.them.wilds[rank],
        guess.left.known[rank] == 1,
        guess.left.known[rank] >= 2,
        guess.left.declined[rank],
        guess.left.thrown[rank],
        min(sight.pile[rank], 4) / 2,
        guess.unseen[rank] / (2 * sight.rules.packs),
    )


def _hand_features(sight: Sight, option: Option, kind: int) -> Numbers:
    """The hand that the option leaves."""
    hand = sight.hand.copy()
    discarding = option.action == DISCARD
    wilds = wilds_held(sight) - wilds_laid(option)
    held = sight.held - cards_laid(option)
    for addition in option.additions:
        hand[addition.rank] -= addition.naturals
    reach = 0.0
    if discarding:
        reach = -opening_reach(hand, wilds, sight.us)
        hand[kind] -= 1
        wilds -= is_wild(kind)
        reach += opening_reach(hand, wilds, sight.us)
    elif option.action == TAKE:
        for taken in range(KINDS):
            hand[taken] += sight.gain[taken]
            held += sight.gain[taken]
        wilds += sight.gain[TWO] + sight.gain[JOKER]
    pairs = strays = in_reach = 0
    for rank in range(NATURALS):
        size = sight.us.sizes[rank]
        pairs += int(hand[rank] >= 2) - int(sight.hand[rank] >= 2)
        strays += hand[rank] == 1 and not size + sight.us.books[rank] and (rank != kind or discarding)
        in_reach += size < CANASTA and size + hand[rank] >= CANASTA - 1
    kept = hand[kind] if 0 <= kind < NATURALS else -1
    return (
        pairs / 2,
        strays / 4,
        in_reach / 2,
        kept == 0,
        kept == 1,
        kept == 2,
        kept >= 3,
        min(held, 30) / 12,
        held <= 2 and not sight.foot,
        held <= 4 and not sight.foot,
        min(wilds, 5) / 3,
        wilds == 0,
        reach,
    )


def _meld_features(sight: Sight, option: Option, kind: int) -> Numbers:
    """What the option does to this side's melds."""
    us = sight.us
    size = us.sizes[kind] if kind >= 0 else 0
    inside = us.wilds[kind] if kind >= 0 else 0
    after = size + (option.action in (TAKE, TAKE_TOP))
    mixed = inside > 0
    started = spoiled = 0
    for rank, naturals, wilds in option.additions:
        started += not us.sizes[rank]
        if wilds and not us.wilds[rank] and rank != WILD_MELD:
            spoiled += us.sizes[rank] + sight.hand[rank]
        if rank == kind:
            after += naturals + wilds
            mixed = mixed or wilds > 0
    return (
        cards_laid(option) / 4,
        wilds_laid(option) / 2,
        started / 2,
        canastas_made(sight, option) > 0 or size < CANASTA <= after,
        natural_canastas(sight, option),
        spoiled / 5,
        size > 0,
        size >= CANASTA,
        after / CANASTA if after < CANASTA else 0.0,
        after == CANASTA - 2,
        after == CANASTA - 1,
        mixed,
        inside == sight.rules.max_wilds,
    )


def _prospect_features(sight: Sight, guess: Guess, rank: int, discarding: bool) -> Numbers:
    """Where more of the rank may come from, and what rides on it."""
    held = sight.hand[rank]
    ours = sight.us.sizes[rank] + held
    within = sight.gain[rank] + (rank == sight.top)
    risk = guess.risk[rank] * discarding
    outside = min(guess.unseen[rank] + guess.right.known[rank], 3 * sight.rules.packs) / (2 * sight.rules.packs)
    return (
        guess.partner_pair[rank],
        min(guess.partner.known[rank], 3) / 2,
        guess.partner.declined[rank],
        guess.partner.thrown[rank],
        min(guess.right.known[rank], 3) / 2,
        guess.right.declined[rank],
        guess.right.thrown[rank],
        ours + guess.partner.known[rank] + guess.unseen[rank] >= CANASTA,
        risk * pile_worth(sight, sight.them, guess.left.known) / 2,
        risk * (not sight.them.opened),
        risk * (sight.them.sizes[rank] + guess.left.known[rank] + within >= CANASTA - 1),
        discarding and guess.risk[rank] < 0.02,
        outside * (held == 2),
        outside * (held >= 3),
        min(ours + within, 8) / CANASTA,
        min(ours + guess.partner.known[rank], 8) / CANASTA,
    )


def _classic_features(sight: Sight, kind: int) -> Numbers:
    third = sight.others.sizes[kind] if 0 <= kind < NATURALS and sight.rules.sides > 2 else 0
    return third > 0, third % CANASTA / CANASTA, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0


def _american_features(sight: Sight, guess: Guess, option: Option, kind: int) -> Numbers:
    discarding, taking = option.action == DISCARD, option.action == TAKE
    gambles = short = beyond = finished = caught = 0
    for addition in option.additions:
        rank = addition.rank
        length = sight.us.sizes[rank] + addition.naturals + addition.wilds + (taking and rank == kind)
        finished += length >= CANASTA and must_be_finished(sight, rank, sight.us.wilds[rank] + addition.wilds)
        if is_a_gamble(sight, addition):
            have = wilds_held(sight) if rank == WILD_MELD else sight.hand[rank]
            have += taking * (sight.gain[rank] + (rank == kind))
            gambles += 1
            short += max(0, CANASTA - have)
            beyond += rank != WILD_MELD and have + guess.partner.known[rank] + guess.unseen[rank] < CANASTA
    for rank in range(NATURALS):
        caught += taking and is_costly(sight, rank) and sight.hand[rank] + sight.gain[rank] >= 3 and rank != kind
    costly = is_costly(sight, kind)
    gap = special_gap(sight, -1)
    # These are scaled up, since a few of them outweigh all that the other games have in common with this one.
    return (
        2.0 * (option.action == LAY_THREE),
        2 * costly,
        2 * (costly and discarding and sight.hand[kind] in (3, 4)),
        2 * (costly and discarding and sight.us.sizes[kind] + sight.hand[kind] > 4),
        2 * gambles,
        short,
        4 * beyond,
        2 * finished,
        2 * caught,
        2 * (kind >= 0 and is_dead(sight, kind)),
        6 / (1 + gap) if discarding and special_gap(sight, kind) > gap else 0.0,
        6 / (1 + gap) if len(option.additions) > 0 and not sight.us.opened else 0.0,
    )


def _foot_features(sight: Sight, option: Option, kind: int) -> Numbers:
    rules, us = sight.rules, sight.us
    laid = cards_laid(option)
    clean = natural_canastas(sight, option)
    dirty = canastas_made(sight, option) - clean
    has_book = kind >= 0 and us.books[kind] > 0
    waits = sight.foot > 0
    dirtied = 0
    for rank, naturals, wilds in option.additions:
        dirtied += (us.sizes[rank] + naturals) * (wilds > 0 and not us.wilds[rank])
    return (
        2.0 * (option.action == FOOT),
        4 * (kind == RED_THREE),
        has_book,
        2 * (has_book and option.action == MELD and not us.sizes[kind] and laid < 3),
        kind >= 0 and sight.them.books[kind] > 0,
        2 * (kind == WILD_MELD and option.action == MELD),
        clean * (us.clean < rules.clean_books),
        2 * dirty * (us.mixed < rules.dirty_books),
        dirtied * (us.clean < rules.clean_books) / 3,
        waits * (laid > 0 and sight.held - laid <= 3),
        waits * laid / 3,
        wilds_laid(option) * (us.wild < rules.wild_books) * (1 if kind == WILD_MELD else -1),
    )

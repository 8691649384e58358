"""The numbers that describe a position to the expert, whatever the option. Train again after changing them."""

from games.bots.american import SPECIAL_CARDS, special_gap, unfinished
from games.bots.limits import frozen_for, is_dead, is_frozen
from games.bots.memory import Guess
from games.bots.sight import (
    ACE,
    ANSWERING,
    CANASTA,
    DRAWING,
    JOKER,
    NATURALS,
    POINTS,
    RED_THREE,
    SEVEN,
    THREE,
    TWO,
    WILD_MELD,
    Side,
    Sight,
    Terms,
    hand_points,
    nearly_canastas,
    threes_held,
    turns_left,
)

Numbers = tuple[float, ...]  # Compiled, a tuple costs nothing, where a list has to be allocated.
NO_THIRD_SIDE = (0.0,) * 8


def situation_features(sight: Sight, guess: Guess) -> Numbers:
    if sight.rules.american:
        own = _american_features(sight)
    else:
        own = _foot_features(sight) if sight.rules.has_feet else _classic_features(sight)
    return (
        _turn_features(sight)
        + _pile_features(sight, guess)
        + holding_features(sight.rules, sight.hand, sight.us)
        + _seat_features(sight, guess)
        + _side_features(sight.us)
        + _side_features(sight.them)
        + _score_features(sight)
        + _stake_features(sight, guess)
        + own
    )


def opening_reach(hand: list[int], wilds: int, side: Side) -> float:
    """Roughly what share of its minimum the side could lay from this hand. It is 0 once the side has opened."""
    if side.opened:
        return 0.0
    points = 20 * wilds + 30 * min(wilds, hand[JOKER])
    best_pair = 0
    for rank in range(NATURALS):
        if hand[rank] >= 3:
            points += hand[rank] * POINTS[rank]
        elif hand[rank] == 2:
            best_pair = max(best_pair, 2 * POINTS[rank])
    return min(1.5, (points + best_pair) / side.minimum)


def pile_worth(sight: Sight, side: Side, hand: list[int]) -> float:
    """Roughly how many canastas nearer the pile would bring a side with this hand."""
    worth = 0
    for rank in range(NATURALS):
        if side.sizes[rank] < CANASTA:
            before = min(side.sizes[rank] + hand[rank], CANASTA)
            after = min(before + sight.gain[rank] + (rank == sight.top), CANASTA)
            worth += after * after - before * before
    return worth / CANASTA**2


def _turn_features(sight: Sight) -> Numbers:
    turns = turns_left(sight)
    return (
        sight.rules.top_only_take,
        sight.rules.players == 2,
        sight.phase == DRAWING,
        sight.phase == ANSWERING,
        sight.refused,
        sight.stock / (20 * sight.rules.packs),
        turns < 1,
        turns < 2,
        turns < 4,
        sight.stock < 2,
    )


def _pile_features(sight: Sight, guess: Guess) -> Numbers:
    frozen = frozen_for(sight, sight.us)
    for_us = for_them = 0
    catches = 0.0
    safe = sight.hand[THREE]
    least_risk = 0.0 if safe else 1.0
    for rank in range(NATURALS):
        within = sight.gain[rank] + (rank == sight.top)
        for_us += within * (sight.us.sizes[rank] > 0)
        for_them += within * (sight.them.sizes[rank] > 0)
        if sight.hand[rank] >= 2 or (sight.us.sizes[rank] > 0 and not frozen):
            catches += 0.2 * guess.unseen[rank] / sight.rules.packs + 0.3 * guess.right.known[rank]
        if sight.hand[rank]:
            least_risk = min(least_risk, guess.risk[rank])
            safe += sight.hand[rank] * (guess.risk[rank] < 0.1)
    return (
        min(sight.pile_size, sight.rules.cards_taken, 40) / 12,
        min(sight.pile_size, 5) / 5,
        is_frozen(sight),
        frozen,
        frozen_for(sight, sight.them),
        (sight.gain[TWO] + sight.gain[JOKER] + (TWO <= sight.top <= JOKER)) / 2,
        (sight.gain[THREE] + (sight.top == THREE)) / 2,
        min(for_us, 20) / 6,
        min(for_them, 20) / 6,
        catches / 2,
        least_risk,
        min(safe, 8) / 4,
    )


def holding_features(rules: Terms, hand: list[int], side: Side) -> Numbers:
    wilds = hand[TWO] + hand[JOKER]
    singles = pairs = longer = fitting = finishable = 0
    nearest = CANASTA
    points = 5 * hand[THREE] + 20 * hand[TWO] + 50 * hand[JOKER]
    for rank in range(NATURALS):
        size = side.sizes[rank]
        fits = size + side.books[rank] > 0
        points += POINTS[rank] * hand[rank]
        fitting += hand[rank] * fits
        singles += hand[rank] == 1 and not fits
        pairs += hand[rank] == 2 and not fits
        longer += hand[rank] > 2 and not fits
        if size < CANASTA:
            short = CANASTA - size - hand[rank]
            nearest = min(nearest, max(0, short))
            finishable += short <= min(wilds, rules.max_wilds - side.wilds[rank])
    return (
        min(sum(hand), 30) / 12,
        min(wilds, 6) / 3,
        hand[JOKER] / 2,
        hand[THREE] / 2,
        singles / 4,
        pairs / 3,
        longer / 2,
        min(fitting, 15) / 5,
        min(finishable, 4) / 2,
        nearest / 4,
        singles + hand[THREE] + max(0, pairs - wilds) <= 1,
        min(points, 500) / 200,
        opening_reach(hand, wilds, side),
    )


def _seat_features(sight: Sight, guess: Guess) -> Numbers:
    for_our_melds = 0
    for rank in range(NATURALS):
        for_our_melds += guess.partner.known[rank] * (sight.us.sizes[rank] > 0)
    return (
        min(sight.left, 30) / 12,
        1 / max(1, sight.left),
        min(sight.partner, 30) / 12,
        1 / sight.partner if sight.partner else 0.0,
        min(sight.right, 30) / 12,
        1 / sight.right if sight.right else 0.0,
        min(sum(guess.left.known), 24) / 8,
        min(sum(guess.partner.known), 24) / 8,
        min(sum(guess.right.known), 24) / 8,
        for_our_melds / 5,
        (guess.unseen[TWO] + guess.unseen[JOKER]) / (4 * sight.rules.packs),
    )


def _side_features(side: Side) -> Numbers:
    of_length = [0] * (CANASTA + 1)
    for size in side.sizes:
        of_length[min(size, CANASTA)] += 1
    return (
        0.0 if side.opened else side.minimum / 90,
        side.opened,
        side.canastas / 3,
        side.canastas > 0,
        side.lacking == 0,
        (len(side.sizes) - of_length[0]) / 5,
        of_length[4] / 2,
        of_length[5] / 2,
        of_length[6] / 2,
        sum(side.wilds) / 5,
        side.red_threes / 2,
        _clip(side.worth / 1500, -2.0, 4.0),
    )


def _rough_score(side: Side) -> int:
    return side.score + side.worth - 12 * (side.cards + side.feet)


def _score_features(sight: Sight) -> Numbers:
    """The match as it would roughly stand if this seat went out now."""
    ours = _rough_score(sight.us) + 100 + hand_points(sight) + 12 * sight.held
    theirs = max(_rough_score(sight.them), _rough_score(sight.others))
    to_go = sight.target - max(ours, theirs) if sight.hands_left > 0 else -1000
    ending = _clip(0.5 - to_go / 400, 0.0, 1.0)
    return (
        _clip((ours - theirs) / 2000, -2.0, 2.0),
        _clip(to_go / 3000, 0.0, 2.0),
        ending,
        ending * _clip((ours - theirs) / 300, -1.0, 1.0),
        _near_rise(sight.rules, ours),
        _near_rise(sight.rules, theirs),
    )


def _near_rise(rules: Terms, score: int) -> float:
    """Negative just under a score that raises the opening minimum, and positive just over it."""
    over = score - (rules.first_rise if 2 * score < rules.first_rise + rules.second_rise else rules.second_rise)
    return max(0.0, 1 - abs(over) / 300) * (1 if over >= 0 else -1)


def _stake_features(sight: Sight, guess: Guess) -> Numbers:
    known, rules = guess.left.known, sight.rules
    catchable = strays = 0
    for rank in range(NATURALS):
        if sight.hand[rank] >= 2 or (sight.us.sizes[rank] > 0 and not is_frozen(sight)):
            catchable += guess.right.known[rank]
        strays += known[rank] == 1 and not sight.them.sizes[rank]
    draws = (sight.stock + rules.cards_drawn - 1) // rules.cards_drawn
    return (
        pile_worth(sight, sight.us, sight.hand) / 2,
        pile_worth(sight, sight.them, known) / 2,
        catchable / max(1, sight.right if sight.right else sight.left),
        min(strays + known[THREE], 4) / 2,
        min(known[TWO] + known[JOKER], 4) / 2,
        min(guess.partner.known[TWO] + guess.partner.known[JOKER], 4) / 2,
        sum(known) / max(1, sight.left),
        sight.stock == 0,
        draws % rules.players == 0 and draws < 13,
        draws % rules.players == 1 and draws < 13,
        sight.held <= 3,
    )


# Each ruleset has a network of its own, so the three families can share the last twelve places.


def _classic_features(sight: Sight) -> Numbers:
    rules = sight.rules
    house = rules.always_frozen, sight.us.lacking > 1, sight.them.lacking > 1, rules.max_wilds < 3
    return house + (_third_side_features(sight) if rules.sides > 2 else NO_THIRD_SIDE)


def _third_side_features(sight: Sight) -> Numbers:
    others = sight.others
    return (
        not others.opened,
        others.canastas / 3,
        others.lacking == 0,
        nearly_canastas(others) / 2,
        _clip(others.worth / 1500, -2.0, 4.0),
        _clip((_rough_score(sight.them) - _rough_score(others)) / 2000, -2.0, 2.0),
        (not others.lacking) / max(1, others.shortest),
        sum(others.sizes) / 20,
    )


def _american_features(sight: Sight) -> Numbers:
    return (
        int(sight.hand[ACE] >= 3) + int(sight.hand[SEVEN] >= 3),
        (sight.hand[ACE] + sight.hand[SEVEN]) / 4,
        unfinished(sight, sight.us),
        unfinished(sight, sight.them),
        sight.us.sizes[WILD_MELD] % CANASTA / CANASTA,
        sight.talon_due > 0,
        threes_held(sight),
        2 / (1 + special_gap(sight, -1)) - 2 / (1 + SPECIAL_CARDS),
        sum([sight.hand[rank] for rank in range(NATURALS) if is_dead(sight, rank)]) / 2,
        (sight.us.black_threes + sight.us.red_threes) / 4,
        (sight.them.black_threes + sight.them.red_threes) / 4,
        sight.rules.rule_of_five,
    )


def _foot_features(sight: Sight) -> Numbers:
    rules, us, them = sight.rules, sight.us, sight.them
    return (
        sight.foot > 0,
        us.feet > sight.foot,
        them.feet / 20,
        max(0, rules.clean_books - us.clean) / 2,
        max(0, rules.dirty_books - us.mixed) / 2,
        us.wild < rules.wild_books,
        them.lacking / 3,
        not (them.lacking or them.feet),
        min(sight.hands_left, 3) / 3,
        us.sizes[WILD_MELD] / CANASTA,
        sight.hand[RED_THREE] + sight.gain[RED_THREE],
        rules.players == rules.sides,
    )


def _clip(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))

"""The numbers that describe a position to the expert, whatever the option. Portable: see docs/bots.md."""

from games.bots.memory import Guess
from games.bots.sight import ANSWERING, CANASTA, DRAWING, JOKER, NATURALS, POINTS, THREE, TWO, Side, Sight


def situation_features(sight: Sight, guess: Guess) -> list[float]:
    return [
        *_turn_features(sight),
        *_pile_features(sight, guess),
        *holding_features(sight, sight.hand, sight.us),
        *_seat_features(sight, guess),
        *_side_features(sight, sight.us),
        *_side_features(sight, sight.them),
        *_score_features(sight),
    ]


def opening_reach(sight: Sight, hand: list[int], wilds: int) -> float:
    """Roughly what share of its minimum this side could lay from the hand. It is 0 once the side has opened."""
    return 0.0 if sight.us.opened else _reach(hand, wilds, sight.us.minimum)


def _reach(hand: list[int], wilds: int, minimum: int) -> float:
    points = 20 * wilds + 30 * min(wilds, hand[JOKER])
    best_pair = 0
    for rank in range(NATURALS):
        if hand[rank] >= 3:
            points += hand[rank] * POINTS[rank]
        elif hand[rank] == 2:
            best_pair = max(best_pair, 2 * POINTS[rank])
    return min(1.5, (points + best_pair) / minimum)


def _turn_features(sight: Sight) -> list[float]:
    turns = sight.turns_left()
    return [
        float(sight.rules.top_only_take),
        sight.rules.players == 2,
        sight.phase == DRAWING,
        sight.phase == ANSWERING,
        sight.refused,
        sight.stock / 40,
        turns < 1,
        turns < 2,
        turns < 4,
        sight.stock < 2,
    ]


def _pile_features(sight: Sight, guess: Guess) -> list[float]:
    frozen = sight.frozen_for(sight.us)
    for_us = 0
    for_them = 0
    catches = 0.0
    safe = sight.hand[THREE]
    least_risk = 0.0 if safe else 1.0
    for rank in range(NATURALS):
        for_us += sight.pile[rank] * (sight.us.sizes[rank] > 0)
        for_them += sight.pile[rank] * (sight.them.sizes[rank] > 0)
        if sight.hand[rank] >= 2 or (sight.us.sizes[rank] and not frozen):
            catches += 0.1 * guess.unseen[rank] + 0.3 * guess.right.known[rank]
        if sight.hand[rank]:
            least_risk = min(least_risk, guess.risk[rank])
            safe += sight.hand[rank] * (guess.risk[rank] < 0.1)
    return [
        min(sight.pile_size, 40) / 12,
        min(sight.pile_size, 5) / 5,
        sight.frozen(),
        frozen,
        sight.frozen_for(sight.them),
        (sight.pile[TWO] + sight.pile[JOKER]) / 2,
        sight.pile[THREE] / 2,
        min(for_us, 20) / 6,
        min(for_them, 20) / 6,
        catches / 2,
        least_risk,
        min(safe, 8) / 4,
    ]


def holding_features(sight: Sight, hand: list[int], side: Side) -> list[float]:
    wilds = hand[TWO] + hand[JOKER]
    singles = 0
    pairs = 0
    longer = 0
    fitting = 0
    finishable = 0
    nearest = CANASTA
    points = 5 * hand[THREE] + 20 * hand[TWO] + 50 * hand[JOKER]
    for rank in range(NATURALS):
        size = side.sizes[rank]
        points += POINTS[rank] * hand[rank]
        fitting += hand[rank] * (size > 0)
        singles += hand[rank] == 1 and not size
        pairs += hand[rank] == 2 and not size
        longer += hand[rank] > 2 and not size
        if size < CANASTA:
            short = CANASTA - size - hand[rank]
            nearest = min(nearest, max(0, short))
            finishable += short <= min(wilds, sight.rules.max_wilds - side.wilds[rank])
    return [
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
        0.0 if side.opened else _reach(hand, wilds, side.minimum),
    ]


def _seat_features(sight: Sight, guess: Guess) -> list[float]:
    return [
        min(sight.left, 30) / 12,
        1 / max(1, sight.left),
        min(sight.partner, 30) / 12,
        1 / sight.partner if sight.partner else 0.0,
        min(sight.right, 30) / 12,
        1 / sight.right if sight.right else 0.0,
        min(sum(guess.left.known), 24) / 8,
        min(sum(guess.partner.known), 24) / 8,
        min(sum(guess.right.known), 24) / 8,
        sum([guess.partner.known[rank] for rank in range(NATURALS) if sight.us.sizes[rank]]) / 5,
        (guess.unseen[TWO] + guess.unseen[JOKER]) / 8,
    ]


def _side_features(sight: Sight, side: Side) -> list[float]:
    return [
        0.0 if side.opened else side.minimum / 90,
        side.opened,
        side.canastas / 3,
        side.canastas > 0,
        side.canastas >= sight.rules.canastas_to_go_out,
        len([size for size in side.sizes if size]) / 5,
        len([size for size in side.sizes if size == 4]) / 2,
        len([size for size in side.sizes if size == 5]) / 2,
        len([size for size in side.sizes if size == 6]) / 2,
        sum(side.wilds) / 5,
        side.red_threes / 2,
        side.on_table(sight.rules) / 1500,
    ]


def _score_features(sight: Sight) -> list[float]:
    """The match as it would roughly stand if this seat went out now."""
    ours = sight.us.score + sight.us.on_table(sight.rules) + 100 + sight.hand_points() - 12 * sight.partner
    theirs = sight.them.score + sight.them.on_table(sight.rules) - 12 * (sight.left + sight.right)
    to_go = sight.target - max(ours, theirs) if sight.hands_left > 0 else -1000
    ending = _clip(0.5 - to_go / 400, 0.0, 1.0)
    return [
        _clip((ours - theirs) / 2000, -2.0, 2.0),
        _clip(to_go / 3000, 0.0, 2.0),
        ending,
        ending * _clip((ours - theirs) / 300, -1.0, 1.0),
        _near_threshold(ours),
        _near_threshold(theirs),
    ]


def _near_threshold(score: int) -> float:
    """Negative just under a score that raises the opening minimum, and positive just over it."""
    over = score - (1500 if score < 2250 else 3000)
    return max(0.0, 1 - abs(over) / 300) * (1 if over >= 0 else -1)


def _clip(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))

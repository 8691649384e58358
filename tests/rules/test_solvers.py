"""The searches for an opening, a take and a way out, against trying everything."""

import random
import sys
from collections import Counter
from itertools import product

import pytest

from games.rules.cards import PACK, RANK, RED_THREES, WILDS, points
from games.rules.going_out import find_way_out
from games.rules.laying import after_meld
from games.rules.melds import count_canastas, joined, without
from games.rules.moves import Take
from games.rules.offers import offered_moves
from games.rules.opening import find_opening
from games.rules.refusals import Refusal
from games.rules.rulesets import RULESETS
from games.rules.state import Turn
from games.rules.taking import can_take, find_take

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def small_turns(ruleset, count, *, has_drawn, opened):
    """Few ranks and many wild cards, so that the close cases come up often."""
    rng = random.Random(7)
    for _ in range(count):
        ranks = rng.sample("5KA", rng.choice([1, 1, 2])) + ["3"] * (rng.random() < 0.3)
        cards = [card for card in PACK if RANK[card] in ranks and card not in RED_THREES]
        cards += rng.sample(["2C", "2D", "JK", "JK", "9C"], rng.randint(0, 3))
        rng.shuffle(cards)
        melds = {}
        for rank in rng.sample("5Q", ruleset.canastas_to_go_out) if opened else ():
            melds[rank] = (f"{rank}S",) * rng.randint(3, 7) + ("2H",) * rng.randint(0, 2)
        pile = tuple(cards.pop() for _ in range(rng.randint(1, 2)))
        hand = tuple(cards[: rng.randint(1, 5) if opened else rng.randint(4, 8)])
        yield Turn(ruleset, hand, melds, pile, 10, rng.choice([15, 50, 90, 120]), None, has_drawn)


def every_lay(turn):
    """Each card stays in the hand or goes to any rank it could join."""
    ranks = sorted({*turn.melds, *(card[0] for card in turn.hand + turn.pile[-1:] if card not in WILDS)})
    naturals = {rank: [card for card in turn.hand if RANK[card] == rank] for rank in ranks}
    wilds = [card for card in turn.hand if card in WILDS]
    for counts in product(*(range(len(cards) + 1) for cards in naturals.values())):
        for homes in product([None, *ranks], repeat=len(wilds)):
            lay = {
                rank: naturals[rank][:count] + [card for card, home in zip(wilds, homes, strict=True) if home == rank]
                for rank, count in zip(ranks, counts, strict=True)
            }
            yield {rank: cards for rank, cards in lay.items() if cards}


def valid_lays(turn):
    """With the melds, the hand left and the points laid. Judged without any solver."""
    for lay in every_lay(turn):
        try:
            melds = joined(turn.ruleset, turn.melds, lay)
        except Refusal:
            continue
        yield melds, without(turn.hand, lay.values()), sum(map(points, lay.values()))


def test_a_way_out_is_found_exactly_when_there_is_one(ruleset):
    outcomes = Counter()
    for opened in (True, False):
        for turn in small_turns(ruleset, 250, has_drawn=True, opened=opened):
            needed = 0 if opened or ruleset.concealed_bonus else turn.minimum
            exists = any(
                len(left) <= 1 and laid >= needed and count_canastas(melds) >= ruleset.canastas_to_go_out
                for melds, left, laid in valid_lays(turn)
            )
            way = find_way_out(turn)
            assert (way is not None) == exists, turn
            if way:
                left = after_meld(turn._replace(permission="yes"), way.melds).hand
                assert left == ((way.discard,) if way.discard else ())
            outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) > 30


def test_an_opening_is_found_exactly_when_there_is_one(ruleset):
    outcomes = Counter()
    for turn in small_turns(ruleset, 300, has_drawn=True, opened=False):
        exists = any(
            len(left) >= 2 and laid >= turn.minimum and "3" not in melds for melds, left, laid in valid_lays(turn)
        )
        lay = find_opening(turn, len(turn.hand) - 2)
        assert (lay is not None) == exists, turn
        if lay:
            assert after_meld(turn, lay).melds
        outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) > 30


@pytest.mark.parametrize(("opened", "permission"), [(False, None), (True, None), (True, "yes"), (True, "no")])
def test_a_take_is_found_exactly_when_there_is_one(ruleset, opened, permission):
    outcomes = Counter()
    for turn in small_turns(ruleset, 200, has_drawn=False, opened=opened):
        turn = turn._replace(permission=permission)
        for top_only in {False, ruleset.top_only_take}:
            exists = any(can_take(turn, Take(lay, top_only)) for lay in every_lay(turn))
            assert (find_take(turn, top_only) is not None) == exists, turn
            outcomes[exists] += 1
    assert min(outcomes[True], outcomes[False]) > 10


def lines_run(function, *arguments):
    """Work is counted, since time depends on the machine."""
    lines = 0

    def trace(frame, event, argument):
        nonlocal lines
        lines += 1
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        function(*arguments)
    finally:
        sys.settrace(earlier)
    return lines


def test_offering_moves_for_forty_cards_takes_little_work(ruleset):
    rng = random.Random(3)
    playable = [card for card in PACK if card not in RED_THREES]
    low = [card for card in playable if card[0] in "45678"]
    wilds = [card for card in PACK if card in WILDS]
    hands = [rng.sample(playable, 40) for _ in range(4)] + [low, rng.sample(low, 28) + wilds, low[:32] + wilds[:8]]
    for hand, has_drawn, pile in product(hands, (False, True), (("4C",), ("2C", "4C"))):
        turn = Turn(ruleset, tuple(hand), {}, pile, 10, 120, None, has_drawn)
        assert lines_run(offered_moves, turn) < 50_000

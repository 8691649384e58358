"""The coach's advice is the expert's, and its reasons are true."""

import random
import re
from pathlib import Path

import pytest

from games.bots.levels import choose
from games.coach import judging, reasons
from games.coach.judging import advise, judge, review_hand
from games.coach.wording import REASONS, move_in_lines, reason_in_words
from games.rules.cards import PACK, RANK
from games.rules.engine import deal, new_game
from games.rules.moves import Draw
from games.rules.rulesets import RULESETS
from games.rules.view import seat_view
from tests.bots.playing import BIG_PILE, LONG_STOCK, after, bot_move, dealt, odd_position, positions
from tests.support.positions import KINGS, play, position


def holds(view, rank):
    return [RANK[card] for card in view["hand"]].count(rank)


def is_true(reason, view, move):
    """Checks the reasons that state a plain fact, from the view and not from the bot's counts."""
    ours, theirs = view["melds"][view["seat"] % 2], view["melds"][1 - view["seat"] % 2]
    rank = reason.get("rank")
    laid = len(move.get("melds", {}).get(rank, [])) + (move["type"] == "take" and RANK[view["pile"][-1]] == rank)
    return {
        "no_take": all(offer["type"] != "take" for offer in view["moves"]),
        "canasta": len(ours.get(rank, [])) < 7 <= len(ours.get(rank, [])) + laid,
        "builds": rank in ours and laid > 0,
        "starts": rank not in ours and laid >= 3,
        "opens": not ours,
        "lone": holds(view, rank) == 1,
        "spare": holds(view, rank) >= 3,
        "keep_pair": holds(view, rank) == 2,
        "feeds": rank in theirs and RANK.get(move.get("card")) not in theirs,
        "keep_wild": RANK.get(move.get("card")) not in ("2", "JK"),
        "ours": rank in ours,
        "their_canasta": len(theirs.get(rank, [])) >= 7,
        "blocks": RANK.get(move.get("card")) in ("2", "3", "JK"),
    }.get(reason["code"], True)


@pytest.mark.parametrize("rules", RULESETS)
def test_in_any_position_the_advice_is_the_experts_and_can_be_put_in_words(rules):
    rng, codes = random.Random(0), set()

    def careless(game):
        return rng.choice(seat_view(game, game.turn)["moves"]) if rng.random() < 0.2 else bot_move("easy", game)

    for start in [dealt(rules, 0), *(odd_position(rules, seed) for seed in range(15))]:
        for game in positions(start, careless):
            view = seat_view(game, game.turn)
            assert judge(0, view, choose("expert", view, 0)) is None
            for advice in filter(None, [advise(view), judge(0, view, careless(game))]):
                assert advice["move"] == choose("expert", view, 0)
                assert is_true(advice["reason"], view, advice["move"])
                assert "%" not in reason_in_words(advice["reason"])
                assert move_in_lines(advice["move"])
                codes.add(advice["reason"]["code"])
    assert len(codes) > 12


def test_every_sentence_has_a_use():
    source = Path(reasons.__file__).read_text() + Path(judging.__file__).read_text()
    assert set(REASONS) <= set(re.findall(r'"(\w+)"', source))


def test_feeding_a_big_pile_is_marked_with_that_reason():
    game = position(holds="9S 8C 4C 4D 5C", ours=KINGS, theirs="9H 9H 9D", pile=f"{BIG_PILE} 3S", stock=LONG_STOCK)
    mark = judge(1, seat_view(play(game, Draw()), 0), {"type": "discard", "card": "9S"})
    assert mark["reason"] == {"code": "feeds", "rank": "9"}
    assert mark["move"]["card"] != "9S"


def test_leaving_a_big_pile_is_marked_with_that_reason():
    game = position(holds="9S 8C 4C 4D 5C", ours=KINGS, pile=BIG_PILE, stock=LONG_STOCK)
    mark = judge(0, seat_view(game, 0), {"type": "draw"})
    assert (mark["move"]["type"], mark["reason"]) == ("take", {"code": "big_pile", "count": 11})


def hand_played_by(level, rules, seed):
    start = {"deck": random.Random(seed).sample(PACK, len(PACK)), "moves": []}
    game = deal(new_game(RULESETS[rules]), start)
    while game.in_play:
        move = bot_move(level, game)
        start["moves"].append({"seat": game.turn, **move})
        game = after(game, move)
    return start


@pytest.mark.parametrize("rules", RULESETS)
def test_the_expert_finds_no_fault_with_itself(rules):
    marks, game = review_hand(new_game(RULESETS[rules]), hand_played_by("expert", rules, 1), 0, ())
    assert (marks, game.hand_number) == ([], 1)


def test_only_the_seats_own_moves_are_marked():
    hand, game = hand_played_by("easy", "two-player", 2), new_game(RULESETS["two-player"])
    numbers = {mark["number"] for mark in review_hand(game, hand, 1, ())[0]}
    assert {hand["moves"][number]["seat"] for number in numbers} == {1}
    assert not numbers & {mark["number"] for mark in review_hand(game, hand, 1, numbers)[0]}


@pytest.mark.parametrize(("scores", "played", "code"), [((4900, 0), "discard", "wins"), ((0, 4900), "ask", "loses")])
def test_a_slip_that_decides_the_match_is_marked_as_such(scores, played, code):
    game = position(holds="9S 9H 9D", ours=KINGS, theirs=KINGS.replace("K", "Q"), stock=LONG_STOCK, scores=scores)
    view = seat_view(play(game, Draw()), 0)
    move = next(move for move in view["moves"] if move["type"] == played)
    assert judge(1, view, move)["reason"] == {"code": code}

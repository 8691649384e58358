"""What holds at every moment of random play."""

import copy
import json
import pickle
import random
from functools import cache
from itertools import chain

import pytest

from games.rules import guide
from games.rules.cards import PACK, RED_THREES
from games.rules.engine import apply, new_game
from games.rules.moves import Answer, Ask, Discard, Draw, Meld, Pass, Take, move_json, parse_move
from games.rules.refusals import Refusal
from games.rules.replay import FORMAT, steps
from games.rules.rulesets import RULESETS
from games.rules.snapshot import dump_game, load_game
from games.rules.view import seat_view
from tests.support.positions import asked, play, random_hand

pytestmark = pytest.mark.parametrize("rules", RULESETS)


@cache
def hands(rules):
    return [random_hand(rules, seed) for seed in range(12)]


def states(rules, every=1):
    return [after for _, played in hands(rules) for _, _, after in played][::every]


def turns(rules, every=1):
    return [game for game in states(rules, every) if game.in_play]


def test_random_play_reaches_takes_and_both_endings(rules):
    assert {game.result.ended for game in states(rules) if game.result} == {"out", "stock"}
    assert any(move.type == "take" for _, played in hands(rules) for _, move, _ in played)


def test_all_108_cards_are_always_somewhere_and_nobody_holds_a_red_three(rules):
    pack = sorted(PACK)
    for game in states(rules):
        melded = [meld for side in game.melds for meld in side.values()]
        assert sorted(chain(*game.hands, *melded, *game.red_threes, game.pile, game.stock)) == pack
        assert RED_THREES.isdisjoint(chain(*game.hands))


def test_the_seat_to_move_always_has_a_move_and_each_one_offered_is_legal(rules):
    for game in turns(rules):
        moves = seat_view(game, game.turn)["moves"]
        assert moves
        for move in moves:
            play(game, parse_move(move))


def test_other_seats_and_spectators_are_offered_nothing(rules):
    for game in turns(rules, every=5):
        for seat in {None, *range(game.ruleset.players)} - {game.turn}:
            assert seat_view(game, seat)["moves"] == []
        assert seat_view(game, None)["hand"] == seat_view(game, None)["drawn"] == []


def test_a_refusal_changes_nothing(rules):
    rng, refusals = random.Random(1), []
    for game in turns(rules, every=7):
        before = copy.deepcopy(dump_game(game))
        cards = rng.choices(game.hands[game.turn], k=3)
        lay = {cards[0][0]: cards}
        for move in (Draw(), Pass(), Ask(), Answer(True), Discard(rng.choice(PACK)), Meld(lay), Take(lay), Take()):
            try:
                apply(game, rng.choice([game.turn, game.turn, 0]), move)
            except Refusal as refusal:
                refusals.append(refusal)
        assert dump_game(game) == before
    assert len({refusal.code for refusal in refusals}) >= 7
    assert list(map(str, pickle.loads(pickle.dumps(refusals)))) == list(map(str, refusals))


def test_a_record_replays_to_the_same_states(rules):
    for deck, played in hands(rules):
        moves = [{"seat": game.turn, **move_json(move)} for game, move, _ in played]
        record = json.loads(json.dumps({"format": FORMAT, "rules": rules, "hands": [{"deck": deck, "moves": moves}]}))
        assert [step.game for step in steps(record)][1:] == [after for _, _, after in played]


def test_a_snapshot_loads_to_the_same_game(rules):
    ends = [played[-1][2] for _, played in hands(rules)]
    for game in [new_game(RULESETS[rules]), *states(rules, every=9), *ends]:
        loaded = load_game(json.loads(json.dumps(dump_game(game), sort_keys=True)))
        assert loaded == game
        assert [list(side) for side in loaded.melds] == [list(side) for side in game.melds]


def test_exchanging_unseen_cards_leaves_a_view_the_same(rules):
    rng = random.Random(2)
    for game in turns(rules, every=3):
        seat = rng.choice([None, game.turn, *range(game.ruleset.players)])
        unseen = [*game.stock, *chain(*(hand for other, hand in enumerate(game.hands) if other != seat))]
        rng.shuffle(unseen)
        dealt = tuple(
            hand if other == seat else tuple(unseen.pop() for _ in hand) for other, hand in enumerate(game.hands)
        )
        drawn = game.drawn if seat == game.player else dealt[game.player][: len(game.drawn)]
        assert seat_view(game._replace(hands=dealt, stock=tuple(unseen), drawn=drawn), seat) == seat_view(game, seat)


def test_a_view_is_plain_json_in_every_phase(rules):
    for game in [new_game(RULESETS[rules]), *(after for _, _, after in hands(rules)[0][1])]:
        view = seat_view(game, 0)
        assert json.loads(json.dumps(view)) == view
        assert guide.places(view).keys() == set(view["hand"])


def test_the_guide_knows_from_the_view_where_cards_go_and_how_to_go_out(rules):
    ways = 0
    for game, move, _ in chain(*(played for _, played in hands(rules))):
        view = seat_view(game, game.turn)
        if isinstance(move, Meld | Take):
            places = guide.places(view)
            assert all(rank in places[card] for rank, cards in move.melds.items() for card in cards)
        if way := guide.going_out(view):
            ways += 1
            assert play(asked(game) if way.must_ask else game, *way.moves).result.ended == "out"
    assert ways

"""A bot as a partner."""

import pytest

from games.bots.levels import LEVELS
from games.rules.cards import WILDS
from games.rules.engine import deal, new_game
from games.rules.moves import Ask, Draw
from games.rules.rulesets import STANDARD
from games.rules.view import seat_view
from tests.bots.playing import BIG_PILE, LONG_STOCK, after, bot_move, odd_position, positions
from tests.support.positions import KINGS, asked, play, position

every_level = pytest.mark.parametrize("level", LEVELS)


def turn_of(level, game):
    """The moves of the rest of the turn."""
    moves = []
    while game.in_play and game.turn == 0:
        moves.append(bot_move(level, game, partner_is_person=True))
        game = after(game, moves[-1])
    return moves


@every_level
def test_a_person_is_asked_even_where_the_rules_do_not_require_it(level):
    went_out = 0
    for seed in range(80):
        for game in positions(
            odd_position("classic", seed), lambda game: bot_move(level, game, partner_is_person=True)
        ):
            last = game
        if after(last, bot_move(level, last, partner_is_person=True)).result.ended == "out" and last.stock:
            assert last.permission == "yes"
            went_out += 1
    assert went_out > 5


@every_level
def test_a_yes_and_a_no_are_both_kept_to(level):
    game = play(position(holds="9S 9H 9D", ours=KINGS, stock=LONG_STOCK), Draw())
    assert [move["type"] for move in turn_of(level, asked(game))] == ["meld", "discard"]
    refused = asked(game, yes=False)
    for move in turn_of(level, refused):
        refused = after(refused, move)
    assert refused.in_play


def question(partner_holds, scores):
    hands = [["9S", "9H", "9D"], ["4C", "4D", "5C", "5S", "5S"], partner_holds.split(), ["4H", "5D", "5H", "4H"]]
    melds = [{"K": KINGS.split()}, {"8": KINGS.replace("K", "8").split()}]
    start = {"turn": 0, "hands": hands, "melds": melds, "pile": ["9C"], "stock": LONG_STOCK.split()}
    return play(deal(new_game(STANDARD, scores=scores), {"position": start}), Draw(), Ask())


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_the_answer_follows_the_hand(level):
    assert bot_move(level, question("4S", (0, 0)))["yes"]
    assert not bot_move(level, question("JK JK 2C 2D AS AS AH AH AD AD QS QS QH QH QD QD", (0, 0)))["yes"]


@every_level
def test_the_answer_follows_the_score(level):
    assert bot_move(level, question("4S QS QH", (4800, 3000)))["yes"]
    assert not bot_move(level, question("4S QS QH", (3000, 4900)))["yes"]


@every_level
@pytest.mark.parametrize("nines", ["9S 9S 9H 9H 9D", "9S 9S 9H 9H 9D 9D", "9S 9S 9H 9H 9D 9D 9C"])
def test_a_natural_canasta_in_the_making_gets_no_wild_card_without_need(level, nines):
    game = position(holds="JK 2C 2D 4S 5S 8S AS", ours=f"{KINGS}, {nines}", stock=LONG_STOCK, next_holds="QS QH")
    game = play(game, Draw())
    assert any(card in WILDS for card in seat_view(game, 0)["hand"])
    assert not any("9" in move.get("melds", {}) for move in turn_of(level, game))


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_big_pile_is_not_handed_to_the_other_side(level):
    game = position(holds="9S 8C 4C 4D 5C", ours=KINGS, theirs="9H 9H 9D", pile=f"{BIG_PILE} 3S", stock=LONG_STOCK)
    assert turn_of(level, game)[-1]["card"] != "9S"

import pytest

from games.rules import engine, refusals
from games.rules.moves import parse_move
from games.rules.rulesets import RULESETS
from games.table.refusals import CHOOSERS, SENTENCES, in_words
from tests.support.table_scenes import position

DRAW = {"type": "draw"}


def meld(**melds):
    return {"type": "meld", "melds": {rank: cards.split() for rank, cards in melds.items()}}


def take(**melds):
    return meld(**melds) | {"type": "take"}


@pytest.mark.parametrize(
    ("pile", "moves", "words"),
    [
        ("2C KD", [take(K="KS JK")], "The pile is frozen. You need two natural kings."),
        ("8C 2C", [take()], "The pile is blocked while a wild card is on top."),
        ("8C KD", [take(K="KS")], "To take the pile, put at least two cards from your hand with the kings."),
        ("8C KD", [take(K="KS KH", **{"4": "4C"})], "A meld needs at least three cards. Your fours would have only 1."),
        ("8C", [meld(K="KS KH KC")], "Draw a card or take the pile first."),
        ("8C", [DRAW, DRAW], "You have drawn already. Meld if you like, then discard."),
        ("8C", [DRAW, meld(K="KS KH KC")], "You need 50 points to open. These cards make 30."),
        ("8C", [DRAW, meld(K="KS KH")], "A meld needs at least three cards. Your kings would have only 2."),
        ("8C", [DRAW, meld(K="KS JK 2H")], "A meld needs two natural cards. Your kings would have only 1."),
        ("8C", [DRAW, meld(K="KS KH JK 2H 2D")], "Too many wild cards with the kings: 3, and the limit is 2."),
        ("8C", [DRAW, meld(Q="KS KH KC")], "The king of spades does not belong with the queens."),
        ("8C", [DRAW, {"type": "discard", "card": "AH"}], "The ace of hearts is no longer in your hand."),
    ],
)
def test_a_refusal_says_why_with_the_numbers(pile, moves, words):
    start = {"position": position(4, holds="KS KH KC JK 2H 2D 4C 5C", pile=pile)}
    game = engine.deal(engine.new_game(RULESETS["standard"]), start)
    for move in moves[:-1]:
        game = engine.apply(game, 0, parse_move(move))
    with pytest.raises(refusals.Refusal) as refused:
        engine.apply(game, 0, parse_move(moves[-1]))
    assert in_words(refused.value, taking="K" if moves[-1]["type"] == "take" else None) == words


def test_every_refusal_of_a_move_has_its_own_words():
    codes = {refusal.code for refusal in refusals.Refusal.__subclasses__()}
    assert codes - {key.split()[0] for key in (*SENTENCES, *CHOOSERS)} == {"bad_format", "bad_shuffle"}

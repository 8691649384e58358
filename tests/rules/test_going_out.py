"""Asking, going out, scoring and the end of the match."""

import pytest

from games.rules import refusals as no
from games.rules.engine import apply, deal
from games.rules.moves import Answer, Ask, Discard, Draw, Resign, Timeout
from games.rules.state import SideScore
from tests.support.positions import KINGS, QUEENS, asked, meld, offered, play, position, start, take

SEVENS = "7S 7S 7H 7H 7C 7C 7D"


def why_not(game):
    with pytest.raises(no.CannotAsk) as caught:
        play(game, Ask())
    return caught.value.facts["reason"]


def test_when_the_partner_cannot_be_asked():
    ready = {"holds": "KC", "ours": f"{KINGS}, {QUEENS}"}
    assert why_not(play(position("two-player", **ready), Draw())) == "no_partner"
    assert why_not(asked(play(position(**ready), Draw()), yes=False)) == "asked"
    assert why_not(play(position("classic", **ready), Draw(), meld("KC"))) == "one_card"
    assert why_not(position(holds="KS KS KH KH KD KD AS", pile="KC")) == "unopened"
    assert why_not(position(**ready)) == "no_way_out"


def test_the_partner_answers_before_anything_else_happens():
    game = play(position(holds="KC", ours=KINGS), Draw(), Ask())
    assert (game.turn, game.phase) == (2, "answer")
    with pytest.raises(no.NotYourTurn):
        apply(game, 0, Discard("KC"))
    with pytest.raises(no.NotYourTurn):
        apply(game, 0, Timeout())
    with pytest.raises(no.WrongPhase):
        apply(game, 2, Draw())
    assert (play(game, Answer(True)).turn, play(game, Timeout()).winner) == (0, 1)


def test_one_may_ask_after_melding():
    game = play(position(holds="AS AH AD KC", ours=KINGS), Draw(), meld("AS AH AD"))
    assert asked(game).permission == "yes"


def test_an_answer_lasts_one_turn():
    game = asked(play(position(holds="KC", ours=KINGS), Draw()), yes=False)
    assert play(game, Discard("4D")).permission is None


def test_after_a_yes_before_drawing_only_a_take_that_leads_out_is_legal():
    game = asked(position(holds="AS", ours=KINGS, pile="9C 8C KC"))
    for move in (Draw(), take()):
        with pytest.raises(no.MustGoOut):
            play(game, move)
    assert offered(game, "take") == [{"type": "take", "melds": {}, "top_only": True}]


def test_after_a_no_before_drawing_one_may_still_draw():
    game = asked(position(holds="AS", ours=KINGS, pile="KC"), yes=False)
    assert play(game, Draw()).phase == "play"
    with pytest.raises(no.NeedsPermission):
        play(game, take())


def test_asking_before_drawing_counts_the_cards_in_the_pile():
    game = asked(position(holds="AS", ours=KINGS, pile="AH AD KC"))
    assert play(game, take(), meld("AS AH AD")).result.ended == "out"


def test_the_last_card_must_make_the_canasta_if_that_is_the_way_out():
    game = play(position("classic", holds="KD", ours="KS KS KH KH KD", stock="KC 4D"), Draw(), meld("KD"))
    assert offered(game, "discard") == []
    with pytest.raises(no.NeedsCanasta):
        play(game, Discard("KC"))


def test_a_last_wild_card_is_offered_both_ways():
    game = play(position("classic", holds="2C", ours=KINGS, stock="KC 4D"), Draw(), meld("KC"))
    assert offered(game, "meld") == [{"type": "meld", "melds": {"K": ["2C"]}}]
    assert offered(game, "discard") == [{"type": "discard", "card": "2C"}]


def test_the_offered_way_out_spares_a_natural_canasta():
    game = play(position("classic", holds="2C", ours=KINGS, stock="KC 4D"), Draw())
    assert offered(game, "meld") == [{"type": "meld", "melds": {"K": ["KC"]}}]


@pytest.mark.parametrize(
    ("layout", "cards", "bonus"),
    [
        ({"holds": KINGS}, KINGS, 200),
        ({"holds": KINGS, "ours": "9S 9H 9D", "melded": [2]}, KINGS, 200),
        ({"holds": KINGS, "ours": "9S 9H 9D"}, KINGS, 100),
        ({"holds": f"{KINGS} 9C", "ours": "9S 9H 9D", "melded": [2]}, f"{KINGS}, 9C", 100),
        ({"holds": "9S 9H 9D", "ours": KINGS, "melded": [2]}, "9S 9H 9D", 100),
    ],
    ids=["alone", "beside the partner", "melded before", "adds to the partner", "the partner's canasta"],
)
def test_going_out_concealed(layout, cards, bonus):
    game = play(position("classic", **layout), Draw(), meld(cards), Discard("4D"))
    assert game.result.sides[0].going_out == bonus


def test_a_concealed_turn_may_begin_with_a_take_and_have_several_melds():
    game = position("classic", holds="KS KS KH KH KD KD AS AH", pile="AD KC")
    game = play(game, take("KS KS KH KH"), meld("KD KD"), meld("AS AH AD"))
    assert game.result.concealed


def test_melding_in_an_earlier_turn_of_the_hand_spoils_concealment():
    game = position("two-player", holds=f"{KINGS} {QUEENS} AS AH AD", stock="4D 5D 6D 7D AC AC")
    game = play(game, Draw(), meld("AS AH AD"), Discard("4D"), Draw(), Discard("6D"), Draw())
    assert play(game, meld(f"{KINGS}, {QUEENS}, AC AC"), Discard("5D")).result.sides[0].going_out == 100


def test_standard_pays_nothing_for_concealment():
    game = play(asked(play(position(holds=KINGS), Draw())), meld(KINGS), Discard("4D"))
    assert game.result.sides[0].going_out == 100


def test_the_minimum_is_not_waived_after_a_take():
    with pytest.raises(no.BelowMinimum):
        play(position("classic", holds=SEVENS, pile="7D", stock="4D"), take(SEVENS))


def test_an_opening_take_may_count_on_the_card_beneath_to_make_the_canasta():
    game = position("classic", holds="KS KS KH KH KD", pile="2C KC")
    assert offered(game, "take")
    assert play(game, take("KS KS KH KH KD"), meld("K: 2C")).result.ended == "out"


def test_going_out_with_the_last_card_of_the_stock_earns_the_bonus():
    game = asked(play(position(holds="KC", ours=KINGS, stock="4D"), Draw()))
    assert play(game, meld("KC"), Discard("4D")).result.ended == "out"


def test_every_line_of_the_score_sheet():
    layout = {"holds": "2C", "ours": f"{KINGS}, {QUEENS}", "next_holds": "JK 3S", "red_threes": [["3H"], ["3D", "3D"]]}
    game = play(position("classic", **layout), Draw(), meld("K: 2C"), Discard("4D"))
    assert game.result.sides == (SideScore(180, 600, 100, 100, -5, 975), SideScore(0, 0, -200, 0, -60, -260))


def test_all_four_red_threes_unearned_cost_eight_hundred():
    game = position(holds="AS", ours="9S 9H 9D", stock="4D", red_threes=[["3H", "3H", "3D", "3D"], []])
    assert play(game, Draw(), Discard("AS")).result.sides[0].red_threes == -800


def even_hand(game):
    """Both sides lose ten points."""
    return play(deal(game, start(holds="4S", stock="4D")) if game.phase == "deal" else game, Draw(), Discard("4D"))


def test_the_limit_of_hands_ends_the_match_but_a_tie_plays_on():
    assert even_hand(position(holds="4S", stock="4D", scores=(0, 5), hand_limit=1)).winner == 1
    tied = even_hand(position(holds="4S", stock="4D", hand_limit=1))
    assert (tied.phase, tied.scores) == ("deal", (-10, -10))
    assert play(deal(tied, start(holds="AS", stock="4D")), Draw(), Discard("4D")).winner == 1


def test_a_match_ends_after_a_hundred_hands():
    game = position(holds="4S", stock="4D", scores=(5, 0))
    for _ in range(99):
        game = even_hand(game)
    assert (game.winner, even_hand(game).winner) == (None, 0)


def test_moves_that_come_too_late():
    between = even_hand(position(holds="4S", stock="4D"))
    with pytest.raises(no.HandOver):
        play(between, Draw())
    over = apply(between, 2, Resign())
    assert (over.winner, over.scores, over.result.sides) == (1, between.scores, None)
    with pytest.raises(no.MatchOver):
        apply(over, 1, Resign())

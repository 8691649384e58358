"""Melds, opening and taking the pile."""

import pytest

from games.rules import refusals as no
from games.rules.moves import Discard, Draw, Pass
from tests.support.positions import KINGS, asked, meld, offered, play, position, take


def refusal(game, *moves):
    game = play(game, *moves[:-1])
    with pytest.raises(no.Refusal) as caught:
        play(game, moves[-1])
    assert "%(" not in str(caught.value)
    return caught.value.code, caught.value.facts


@pytest.mark.parametrize(
    ("cards", "code", "facts"),
    [
        ("AS AH", "meld_too_short", {"rank": "A", "count": 2, "needed": 3}),
        ("AS 2C JK", "too_few_naturals", {"rank": "A", "count": 1, "needed": 2}),
        ("JS JK 2C", "too_few_naturals", {"rank": "J", "count": 1, "needed": 2}),
        ("2C 2D JK", "too_few_naturals", {"rank": "2", "count": 0, "needed": 2}),
        ("AS AH 2C 2D JK", "too_many_wilds", {"rank": "A", "count": 3, "limit": 2}),
        ("AS AH JS", "wrong_rank", {"card": "JS", "rank": "A"}),
        ("AS AS AH", "card_not_held", {"card": "AS"}),
        ("AS AH JK", "below_minimum", {"points": 90, "minimum": 120}),
    ],
)
def test_a_refused_meld_says_why(cards, code, facts):
    game = position(holds="AS AH JS 2C 2D JK 9C 9D", scores=(3000, 0))
    assert refusal(game, Draw(), meld(cards)) == (code, facts)


def test_two_naturals_carry_three_wild_cards_in_classic():
    game = play(position("classic", holds="AS AH 2C 2D JK 9C"), Draw(), meld("AS AH 2C 2D JK"))
    assert len(game.melds[0]["A"]) == 5


def test_the_minimum_is_for_one_move_and_later_melds_need_none():
    game = play(position(holds="AS AH AD 5S 5H 5C 9C"), Draw())
    assert refusal(game, meld("5S 5H 5C"))[0] == "below_minimum"
    assert list(play(game, meld("AS AH AD"), meld("5S 5H 5C")).melds[0]) == ["A", "5"]


def test_a_canasta_bonus_does_not_count_towards_the_minimum():
    game = position(holds="7S 7S 7H 7H 7C 7C 7D 9C")
    assert refusal(game, Draw(), meld("7S 7S 7H 7H 7C 7C 7D")) == ("below_minimum", {"points": 35, "minimum": 50})


def test_a_canasta_grows_past_seven_and_can_take_the_pile():
    game = play(position(holds="AS AH", ours=KINGS, pile="8C KC"), take())
    assert len(game.melds[0]["K"]) == 8


def test_the_top_card_counts_towards_the_minimum():
    assert play(position(holds="AS AH 9C 9D", pile="AD"), take("AS AH")).hands[0] == ("9C", "9D")


def test_a_frozen_pile_needs_the_pair_even_for_a_rank_already_melded():
    game = position(holds="9C 9C AS AH", ours="9S 9H 9D", pile="3H 9D")
    assert refusal(game, take("9C")) == ("pile_frozen", {"rank": "9", "reason": "card"})
    after = play(game, take("9C 9C"))
    assert (after.red_threes[0], after.stock, after.log[-1]["pile"]) == (("3H",), game.stock, [])


def test_a_joker_is_no_natural_jack():
    game = position("classic", holds="JS JK AS AH", pile="8C JD")
    assert refusal(game, take("JS JK")) == ("pile_frozen", {"rank": "J", "reason": "unopened"})


def test_cards_under_the_top_cannot_be_used_in_the_take():
    assert refusal(position(holds="AS 9C 9D", pile="AH AD"), take("AS AH"))[0] == "card_not_held"


def test_taking_the_top_card_alone_leaves_the_rest_frozen():
    game = play(position(holds="AS AH 9C 9D", pile="3H 2C AD"), take("AS AH", top_only=True))
    assert (game.pile, game.red_threes[0]) == (("3H", "2C"), ())


def test_a_buried_black_three_does_not_freeze():
    assert "3S" in play(position(holds="AS", ours="9S 9H 9D", pile="3S 9C"), take()).hands[0]


def test_a_take_may_not_leave_a_dead_end():
    game = position(holds="AS AH 9C", pile="AD")
    assert refusal(game, take("AS AH")) == ("needs_canasta", {"canastas": 0, "needed": 1})
    assert offered(game, "take") == []


def test_black_threes_go_down_in_a_take_only_if_the_pile_leaves_one_card():
    out = play(position("classic", holds="3S 3S 3C", ours=KINGS, pile="8C KC"), take("3S 3S 3C"), Discard("8C"))
    assert out.result.ended == "out"
    game = position("classic", holds="3S 3S 3C", ours=KINGS, pile="9C 8C KC")
    assert refusal(game, take("3S 3S 3C")) == ("threes_not_meldable", {"reason": "not_going_out"})


def test_black_threes_take_no_wild_card_but_the_fourth_may_follow():
    game = play(position("classic", holds="3S 3S 3C", ours=KINGS, stock="2C 4D"), Draw())
    assert refusal(game, meld("3S 3S 3C 2C")) == ("threes_not_meldable", {"reason": "wild"})
    game = play(position("classic", holds="3S 3S 3C", ours=KINGS, stock="3C 4D"), Draw())
    assert play(game, meld("3S 3S 3C"), meld("3C")).result.ended == "out"


def test_no_draw_from_an_empty_stock_and_no_pass_before_it():
    assert refusal(position("classic", holds="AS", stock=""), Draw())[0] == "stock_empty"
    assert refusal(position("classic", holds="AS"), Pass())[0] == "wrong_phase"


@pytest.mark.parametrize(
    ("holds", "pile"),
    [("AS AH", "2C 9C"), ("AS", "9C"), ("AS AH 8S 8H", "8C"), ("9C 9C AS AH", "2C 9D")],
    ids=["frozen", "one card each", "needs the hand", "frozen, with a pair"],
)
def test_a_player_may_pass_unless_the_top_card_alone_could_be_taken(holds, pile):
    game = position("classic", holds=holds, ours="9S 9H 9D", pile=pile, stock="")
    assert play(game, Pass()).result.ended == "stock"


def test_the_pass_is_refused_and_offered_accordingly():
    game = position("classic", holds="AS", ours=KINGS, pile="8C KC", stock="")
    assert refusal(game, Pass()) == ("must_take_pile", {"card": "KC", "reason": "fits"})
    game = position("classic", holds="AS AH", ours=KINGS, pile="2C KC", stock="")
    assert offered(game, "pass") == [{"type": "pass"}]


def test_a_yes_forbids_the_pass():
    game = asked(position("classic", holds="AS AH", ours=KINGS, pile="AD", stock=""))
    assert refusal(game, Pass())[0] == "must_go_out"

"""What the expert remembers, and what it concludes."""

from games.bots.from_view import KIND, read_memory, read_sight
from games.bots.memory import guess_hands
from games.rules.moves import Discard, Draw
from games.rules.view import seat_view
from tests.bots.playing import LONG_STOCK, bot_move, dealt, positions
from tests.support.positions import meld, play, position, take


def guess(game, seat=0):
    view = seat_view(game, seat)
    return guess_hands(read_sight(view), read_memory(view))


def test_a_pair_picked_up_with_the_pile_is_a_certain_danger():
    game = position("two-player", holds="KS 9C 8S", theirs="KH KH KD", pile="9S 9H", next_holds="AS QS")
    game = play(game, Draw(), Discard("KS"), take(), Discard("AS"))
    assert guess(game).risk[KIND["9C"]] == 1
    assert guess(game).risk[KIND["8S"]] < 0.1


def test_a_declined_rank_is_safer_than_one_like_it():
    game = position("two-player", holds="9S 9C 8S", next_holds="AS KS KH KD KC KS 4S QH QS QD", stock=LONG_STOCK)
    game = play(game, Draw(), Discard("6C"), Draw(), meld("KS KS KH KD KC"), Discard("QS"))
    risk = guess(play(game, Draw(), Discard("9S"), Draw(), Discard("AS"))).risk
    assert risk[KIND["9C"]] < risk[KIND["8S"]] / 2


def test_a_seat_knows_what_it_has_given_away_itself():
    game = position("two-player", holds="KS 9C 8S", theirs="KH KH KD", pile="9S 9H", next_holds="AS QS")
    own = guess(play(game, Draw(), Discard("KS"), take(), Discard("AS")), seat=1).own
    assert (own.known[KIND["9C"]], own.throws[KIND["AS"]], own.thrown[KIND["AS"]]) == (2, 1, 1)


def test_every_remembered_card_is_really_there():
    remembered = 0
    for game in positions(dealt("classic", 1), lambda game: bot_move("normal", game)):
        for hand, clues in zip(game.hands, read_memory(seat_view(game, None))[:-1], strict=True):
            kinds = [KIND[card] for card in hand]
            assert all(count <= kinds.count(kind) for kind, count in enumerate(clues.known))
            remembered += sum(clues.known)
    assert remembered

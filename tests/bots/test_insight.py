"""The shipped expert's hunches are worth having."""

import numpy as np
import pytest

from games.bots.from_view import KIND, read_memory, read_sight
from games.bots.insight import hunches, read
from games.bots.memory import guess_hands
from games.bots.mind import tuned_mind
from games.bots.ranks import rank_features
from games.bots.sight import NATURALS
from games.bots.situation import situation_features
from games.rules.rulesets import RULESETS
from games.rules.view import seat_view
from tests.bots.playing import bot_move, dealt, positions

NEXT_SEAT_HOLDS_ONE = 1


@pytest.mark.parametrize("rules", RULESETS)
def test_it_tells_what_the_next_seat_holds_better_than_counting_cards_does(rules):
    insight, by_hunch, by_count = tuned_mind(rules).insight, 0, 0
    for seed in range(4):
        for game in positions(dealt(rules, seed), lambda game: bot_move("normal", game)):
            if game.phase != "play":
                continue
            view = seat_view(game, game.turn)
            sight = read_sight(view)
            guess = guess_hands(sight, read_memory(view))
            ranks = [rank_features(sight, guess, rank) for rank in range(NATURALS)]
            each = read(insight, np.array([situation_features(sight, guess)], float), np.array(ranks, float)).each
            held = np.isin(range(NATURALS), [KIND[card] for card in game.hands[(game.turn + 1) % len(game.hands)]])
            share = min(1, (sight.left - sum(guess.left.known)) / max(1, sum(guess.unseen)))
            counted = np.where(guess.left.known, 1, 1 - (1 - share) ** np.array(guess.unseen))[:NATURALS]
            by_hunch += ((hunches(insight, each)[:, NEXT_SEAT_HOLDS_ONE] - held) ** 2).sum()
            by_count += ((counted - held) ** 2).sum()
    assert by_hunch < 0.9 * by_count

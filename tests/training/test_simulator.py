"""The simulator that the bots train in is the same game, and shows them the same things."""

import random
from dataclasses import replace

import pytest

from games.bots.features import THEMES, option_features
from games.bots.habits import by_habit
from games.bots.memory import guess_hands
from games.bots.options import options
from games.bots.reading import KIND, read_memory, read_sight
from games.bots.styles import HASTY
from games.bots.writing import write_move
from games.rules.cards import PACK
from games.rules.engine import deal, new_game
from games.rules.rulesets import RULESETS
from games.rules.view import seat_view
from tests.bots.playing import after, bot_move
from training.simulator import new_deal


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_it_agrees_with_the_rules_at_every_move(ruleset):
    for seed in range(8):
        rng = random.Random(seed)
        deck, scores, first = rng.sample(PACK, len(PACK)), [rng.randrange(-500, 4000), 0], seed % ruleset.players
        game = deal(new_game(ruleset, scores=scores, first=first), {"deck": deck})
        model = new_deal(ruleset, [KIND[card] for card in reversed(deck)], scores, first)
        while not model.over:
            view, sight = seat_view(game, game.turn), model.sight(model.mover())
            assert replace(read_sight(view), top=0) == replace(sight, top=0)
            assert read_memory(view) == model.memory
            option = rng.choice(options(sight)) if rng.random() < 0.3 else by_habit(sight, HASTY, seed)
            game = after(game, write_move(view, sight, option, False))
            model.play(option)
            while model.over and game.in_play:  # Going out is one step in the simulator.
                game = after(game, bot_move("normal", game))
        assert not game.in_play
        assert [model.total(0), model.total(1)] == [side.total for side in game.result.sides]


def test_the_themes_cover_an_options_numbers():
    model = new_deal(RULESETS["standard"], [KIND[card] for card in PACK], [0, 0], 0)
    sight = model.sight(0)
    numbers = option_features(sight, guess_hands(sight, model.memory), options(sight)[0])
    assert [number for theme in THEMES.values() for number in numbers[theme]] == numbers

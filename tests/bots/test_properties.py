"""What holds for every level in every ruleset. The engine raises on an illegal move."""

import copy
import json
import os
import random
from collections import Counter

import pytest

from games.bots.levels import LEVELS, choose, safe_move
from games.rules.rulesets import RULESETS
from games.rules.view import seat_view
from tests.bots.playing import after, bot_move, dealt, odd_position, positions, with_unseen_cards_exchanged

EFFORT = int(os.environ.get("BOT_TEST_EFFORT", "1"))
every_ruleset = pytest.mark.parametrize("rules", RULESETS)
every_level = pytest.mark.parametrize("level", LEVELS)


def erratic(level, seed):
    """A person who moves at random and keeps handing the seat to a bot, in the middle of a turn too."""
    rng = random.Random(seed)

    def player(game):
        moves = seat_view(game, game.turn)["moves"]
        if game.phase == "draw" and {"type": "ask"} in moves:
            return {"type": "ask"}  # No bot asks before drawing, so make sure that they all meet it.
        if game.phase != "answer" and rng.random() < 0.6:
            return bot_move(level, game, seed, partner_is_person=seed % 2 == 0)
        return rng.choice(moves)

    return player


@every_ruleset
@every_level
def test_whole_hands_are_played_legally_to_their_end(level, rules):
    for seed in range(3 * EFFORT):
        assert len(list(positions(dealt(rules, seed), lambda game: bot_move(level, game)))) > 1


@every_ruleset
@every_level
def test_a_bot_has_a_legal_move_wherever_an_erratic_player_leaves_off(level, rules):
    met = Counter()
    for seed in range(80 * EFFORT):
        for game in positions(odd_position(rules, seed), erratic(level, seed)):
            answered = [after(game, {"type": "answer", "yes": yes}) for yes in (True, False) if game.phase == "answer"]
            for case in [game, *answered]:
                after(case, bot_move(level, case, seed))
                met[case.phase, case.permission] += 1
    if rules != "two-player":
        assert {("answer", "asked"), ("play", "yes"), ("play", "no"), ("draw", "yes"), ("draw", "no")} <= set(met)


@every_ruleset
def test_safe_moves_finish_any_turn(rules):
    for seed in range(60 * EFFORT):
        for game in positions(odd_position(rules, seed), erratic("easy", seed)):
            player = game.player
            for _ in range(6):
                if game.in_play and game.player == player:
                    game = after(game, safe_move(seat_view(game, game.turn)))
            assert not game.in_play or game.player != player


@every_ruleset
@every_level
def test_a_move_depends_only_on_the_view_and_the_seed(level, rules):
    for number, game in enumerate(positions(dealt(rules, 7), lambda game: bot_move("normal", game))):
        view = seat_view(game, game.turn)
        untouched = copy.deepcopy(view) if number % 10 == 0 else view
        move = choose(level, view, 5)
        assert view == untouched
        exchanged = seat_view(with_unseen_cards_exchanged(game, game.turn, number), game.turn)
        assert choose(level, json.loads(json.dumps(exchanged)), 5) == move


@every_level
def test_the_fields_of_the_public_format_are_enough(level):
    for game in positions(dealt("classic", 3), lambda game: bot_move("normal", game)):
        view = seat_view(game, game.turn)
        bare = {key: value for key, value in view.items() if key not in ("winner", "melded")}
        bare["log"] = [{key: value for key, value in entry.items() if key != "top"} for entry in view["log"]]
        assert choose(level, bare, 1) == choose(level, view, 1)


def test_a_seat_that_is_not_to_move_is_told_so():
    with pytest.raises(ValueError, match="not to move"):
        choose("normal", seat_view(dealt("standard", 0), 1), 0)


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match="no level 'hard'"):
        choose("hard", seat_view(dealt("standard", 0), 0), 0)

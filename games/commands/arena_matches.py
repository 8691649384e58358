"""Plays the arena's matches and adds them up."""

import json
import math
import random
import statistics
import time
from array import array
from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field

from games.commands.arena_players import BotFailed, Player, new_player
from games.rules.cards import PACK
from games.rules.engine import apply, deal, new_game
from games.rules.moves import Timeout, parse_move
from games.rules.refusals import Refusal
from games.rules.rulesets import Ruleset
from games.rules.state import Game
from games.rules.view import SeatView, seat_view

Z = 1.96
# Where the top card alone may be taken, or the stock is empty, two bots can pass cards round for ever.
MOST_MOVES = 5000


class ArenaError(Exception):
    def __init__(self, message: str, view: SeatView | None = None) -> None:
        super().__init__(message)
        self.view = view


@dataclass(slots=True)
class Outcome:
    """One match, from the side of bot A."""

    won: bool
    lead: int
    hands: int


@dataclass(slots=True)
class Contestant:
    label: str
    name: str
    players: list[Player] = field(default_factory=list)  # One for each seat of its side.
    seconds: MutableSequence[float] = field(default_factory=lambda: array("f"))

    def __str__(self) -> str:
        return f"Bot {self.label} ({self.name})"


def play_matches(
    ruleset: Ruleset, contestants: Sequence[Contestant], matches: int, seed: int, patience: float
) -> Iterator[Outcome]:
    """Each set of decks is played twice, with the sides swapped."""
    with ExitStack() as stack:
        for contestant in contestants:
            for place in range(ruleset.players // 2):
                # The bots' seeds do not depend on `seed`, so they say nothing of the decks.
                try:
                    contestant.players.append(new_player(contestant.name, ord(contestant.label) * 2 + place, patience))
                except BotFailed as failure:
                    raise ArenaError(f"{contestant} {failure}") from None
                stack.callback(contestant.players[-1].close)
        for number in range(matches):
            pair, side = divmod(number, 2)
            game = new_game(ruleset, first=pair % ruleset.players)
            decks = random.Random(f"{seed}:{pair}")
            while game.winner is None:
                game = deal(game, {"deck": decks.sample(PACK, len(PACK))})
                game = _play_hand(game, contestants[::-1] if side else contestants, number)
            yield Outcome(game.winner == side, game.scores[side] - game.scores[1 - side], game.hand_number + 1)


def _play_hand(game: Game, sides: Sequence[Contestant], match: int) -> Game:
    while game.in_play:
        seat = game.turn
        contestant, view = sides[seat % 2], seat_view(game, seat)
        try:
            if len(game.log) > MOST_MOVES:
                raise BotFailed(f"and its opponent have not finished the hand in {MOST_MOVES:,} moves.")
            started = time.perf_counter()
            answer = contestant.players[seat // 2].move(view)
            contestant.seconds.append(time.perf_counter() - started)
            game = _apply(game, seat, answer)
        except BotFailed as failure:
            where = f"Match {match + 1}, hand {game.hand_number + 1}, seat {seat}"
            raise ArenaError(f"{where}: {contestant} {failure}", view) from None
    return game


def _apply(game: Game, seat: int, answer: object) -> Game:
    try:
        move = parse_move(answer)
        if isinstance(move, Timeout):
            raise BotFailed("sent a timeout, which only the server may do.")
        return apply(game, seat, move)
    except Refusal as refusal:
        raise BotFailed(f"made an illegal move, {json.dumps(answer)[:300]}: {refusal} ({refusal.code})") from None


def win_interval(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """Wilson's 95% interval for the share of matches won."""
    count, share = len(outcomes), statistics.fmean(outcome.won for outcome in outcomes)
    middle = share + Z * Z / (2 * count)
    reach = Z * math.sqrt(share * (1 - share) / count + (Z / (2 * count)) ** 2)
    return (middle - reach) / (1 + Z * Z / count), (middle + reach) / (1 + Z * Z / count)


def points_per_hand(outcomes: Sequence[Outcome]) -> tuple[float, float | None]:
    """A's mean lead in a hand and its 95% margin. The two matches on one set of decks are one sample."""
    hands = sum(outcome.hands for outcome in outcomes)
    mean = sum(outcome.lead for outcome in outcomes) / hands
    size = 2 if len(outcomes) > 2 else 1
    samples = [outcomes[at : at + size] for at in range(0, len(outcomes), size)]
    if len(samples) < 2:
        return mean, None
    errors = [sum(outcome.lead - mean * outcome.hands for outcome in sample) for sample in samples]
    return mean, Z * statistics.stdev(errors) * math.sqrt(len(samples)) / hands

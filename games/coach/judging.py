"""The coach's thinking. It runs in the pool of processes, without Django, and judges from seat views alone."""

from collections.abc import Collection
from typing import Any

from games.bots.endgame import sensible_options, verdict
from games.bots.expert import weigh
from games.bots.levels import choose, forced_move
from games.bots.options import options
from games.bots.reading import KIND, KIND_OF_RANK, read_memory, read_sight
from games.bots.sight import DISCARD, DRAW, MELD, NO, OUT, PASS, TAKE, TAKE_TOP, TWO, YES, Lay, Option, Sight
from games.bots.writing import MoveJson
from games.coach.advice import Advice, Mark, Reason
from games.coach.reasons import explain
from games.rules.engine import apply, deal
from games.rules.moves import parse_move
from games.rules.state import Game
from games.rules.view import SeatView, seat_view

CLEAR_GAP = 4.0  # In training, the expert would try such a move less than once for 50 times that it played its own.
MATCH_AT_STAKE = 100.0  # Counts as a wider gap than any.


def advise(view: SeatView) -> Advice:
    return {"move": choose("expert", view, 0), "reason": _reason(view)}


def _reason(view: SeatView) -> Reason:
    if view["permission"] == "yes":
        return {"code": "bound"}
    if view["phase"] == "draw" and not any(move["type"] == "take" for move in view["moves"]):
        return {"code": "no_take"}
    if forced_move(view) is not None:
        return {"code": "only"}
    sight = read_sight(view)
    choice = sensible_options(sight)
    if choice[0].action == NO or (choice[0].action in (OUT, YES) and verdict(sight, choice[0]) > 0):
        return {"code": "loses" if choice[0].action == NO else "wins"}
    if len(choice) == 1 and len(view["moves"]) > 1:
        return {"code": "bonus" if choice[0].action == OUT else "balance"}
    weighing = weigh(sight, read_memory(view), choice)
    return explain(weighing, weighing.best)


def review_hand(game: Game, hand: dict[str, Any], seat: int, skipped: Collection[int]) -> tuple[list[Mark], Game]:
    """The seat's clearest slip in each turn of one hand of a record, and the game after that hand."""
    game = deal(game, hand)
    turns: list[list[tuple[int, SeatView, MoveJson]]] = [[]]
    for number, entry in enumerate(hand["moves"]):
        move = {key: value for key, value in entry.items() if key != "seat"}
        if entry["seat"] == seat and number not in skipped and move["type"] not in ("resign", "timeout"):
            turns[-1].append((number, seat_view(game, seat), move))
        game = apply(game, entry["seat"], parse_move(move))
        if move["type"] == "discard" and game.in_play:
            turns.append([])
    if game.result and game.result.ended == "out" and game.result.seat == seat:
        # Melds on the way out are one decision, and would look reckless one at a time.
        turns[-1] = [step for step in turns[-1] if step[2]["type"] != "meld" or _leaves(*step[1:]) <= 1]
    found = [[mark for step in turn if (mark := judge(*step))] for turn in turns]
    return [max(marks, key=lambda mark: mark["gap"]) for marks in found if marks], game


def judge(number: int, view: SeatView, move: MoveJson) -> Mark | None:
    """A mark, if the expert would clearly have played otherwise."""
    if forced_move(view) is not None or (view["phase"] == "play" and len(view["hand"]) == 1):
        return None
    sight = read_sight(view)
    choice = sensible_options(sight)
    known = len(choice)
    steps = _as_options(view, sight, move, options(sight))
    if not steps:
        return None
    weighing = weigh(sight, read_memory(view), choice + steps)
    best = int(weighing.scores[:known].argmax())
    played = known + int(weighing.scores[known:].argmin())
    settled = _by_the_score(sight, choice[best], weighing.options[played])
    gap = MATCH_AT_STAKE if settled else float(weighing.scores[best] - weighing.scores[played])
    if gap < CLEAR_GAP or not _conflict(sight, choice[best], weighing.options[played]):
        return None
    return {
        "hand": view["hand_number"],
        "number": number,
        "played": move,
        "move": choose("expert", view, 0),
        "reason": settled or explain(weighing, best, played),
        "gap": round(gap, 2),
    }


def _by_the_score(sight: Sight, best: Option, played: Option) -> Reason | None:
    if best.action in (OUT, YES) and verdict(sight, best) > 0:
        return {"code": "wins"}
    return {"code": "loses"} if played.action in (OUT, YES) and verdict(sight, played) < 0 else None


def _leaves(view: SeatView, move: MoveJson) -> int:
    return len(view["hand"]) - sum(map(len, move["melds"].values()))


def _as_options(view: SeatView, sight: Sight, move: MoveJson, choice: list[Option]) -> list[Option]:
    """The move as the expert would put it: a meld may be several steps. Empty if the expert cannot weigh it."""
    kind = move["type"]
    if kind == "discard":
        return [Option(DISCARD, KIND[move["card"]], [])]
    if kind == "meld" and _leaves(view, move) > 1:
        lays = _lays(move)
        return [Option(MELD, -1, [lay]) for lay in lays] if sight.us.opened else [Option(MELD, -1, lays)]
    action = {
        "draw": DRAW,
        "pass": PASS,
        "take": TAKE_TOP if move.get("top_only") else TAKE,
        "answer": YES if move.get("yes") else NO,
    }.get(kind, OUT)
    return [option for option in choice if option.action == action][:1]


def _lays(move: MoveJson) -> list[Lay]:
    wilds = {rank: sum(KIND[card] >= TWO for card in cards) for rank, cards in move["melds"].items()}
    return [Lay(KIND_OF_RANK[rank], len(cards) - wilds[rank], wilds[rank]) for rank, cards in move["melds"].items()]


def _conflict(sight: Sight, best: Option, played: Option) -> bool:
    """Whether the two really differ, and are not two steps of one plan in another order."""
    if played.action != MELD:
        return best.action != played.action or best.card != played.card
    if best.action != MELD:
        return best.action == DISCARD
    if not sight.us.opened:
        return best.wilds() < played.wilds()
    return best.lays[0].rank == played.lays[0].rank and best.wilds() < played.wilds()

"""The ready-made legal moves of a seat view."""

from typing import Any

from games.rules.asking import why_not_ask
from games.rules.cards import WILDS
from games.rules.going_out import find_way_out, has_leave
from games.rules.melds import count_canastas, room_for_wilds
from games.rules.moves import Lay, melds_json, move_json
from games.rules.opening import find_opening
from games.rules.state import Turn
from games.rules.taking import find_take, must_take


def offered_moves(turn: Turn) -> list[dict[str, Any]]:
    if turn.permission == "asked":
        return [{"type": "answer", "yes": True}, {"type": "answer", "yes": False}]
    return _after_drawing(turn) if turn.has_drawn else _before_drawing(turn)


def _before_drawing(turn: Turn) -> list[dict[str, Any]]:
    moves: list[dict[str, Any]] = []
    bound = turn.permission == "yes"
    if turn.stock_size and not bound:
        moves.append({"type": "draw"})
    take = find_take(turn)
    if take:
        moves.append(move_json(take))
    # The top card alone leaves a smaller hand, so it can be legal without the whole pile only in going out.
    worth_trying = turn.ruleset.top_only_take and len(turn.pile) > 1 and (take or bound)
    if worth_trying and (top_only := find_take(turn, top_only=True)):
        moves.append(move_json(top_only))
    if not turn.stock_size and not bound and not must_take(turn):
        moves.append({"type": "pass"})
    if why_not_ask(turn) is None:
        moves.append({"type": "ask"})
    return moves


def _after_drawing(turn: Turn) -> list[dict[str, Any]]:
    if len(turn.hand) == 1:
        return _with_last_card(turn, turn.hand[0])
    moves: list[dict[str, Any]] = []
    bound = turn.permission == "yes"
    if not turn.melds and not bound and (opening := find_opening(turn, len(turn.hand) - 2)):
        moves.append(_meld(opening))
    if turn.permission != "no" and (way := find_way_out(turn)):
        if has_leave(turn):
            moves.append(_meld(way.melds))
        if why_not_ask(turn) is None:
            moves.append({"type": "ask"})
    if not bound:
        moves += [{"type": "discard", "card": card} for card in dict.fromkeys(turn.hand)]
    return moves


def _with_last_card(turn: Turn, card: str) -> list[dict[str, Any]]:
    """No move leads to a dead end, so a player with one card is going out, by melding it or discarding it."""
    moves = []
    way = find_way_out(turn)
    if way and way.melds:
        moves.append(_meld(way.melds))
    elif card in WILDS:
        # Discarding it scores more than spoiling a natural canasta, but the meld is legal.
        ranks = [rank for rank, meld in turn.melds.items() if room_for_wilds(turn.ruleset, rank, meld)]
        moves += [_meld({rank: [card]}) for rank in ranks[:1]]
    if count_canastas(turn.melds) >= turn.ruleset.canastas_to_go_out:
        moves.append({"type": "discard", "card": card})
    return moves


def _meld(lay: Lay) -> dict[str, Any]:
    return {"type": "meld", "melds": melds_json(lay)}

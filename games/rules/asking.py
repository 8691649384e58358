"""Asking the partner's permission to go out."""

from games.rules.going_out import find_way_out
from games.rules.moves import Take
from games.rules.refusals import CannotAsk
from games.rules.state import Turn
from games.rules.taking import find_take

_REASONS = {
    "no_partner": "Nobody asks permission in this ruleset.",
    "asked": "The partner may be asked only once in a turn.",
    "one_card": "With one card left it is too late to ask.",
    "unopened": "The partner may be asked before drawing only if the side has opened.",
    "no_way_out": CannotAsk.template,
}


def why_not_ask(turn: Turn) -> str | None:
    if turn.ruleset.permission == "none":
        return "no_partner"
    if turn.permission is not None:
        return "asked"
    if turn.has_drawn:
        if len(turn.hand) < 2:
            return "one_card"
        return None if find_way_out(turn) else "no_way_out"
    if not turn.melds:
        return "unopened"
    return None if find_take_to_go_out(turn) else "no_way_out"


def check_ask(turn: Turn) -> None:
    if reason := why_not_ask(turn):
        raise CannotAsk(_REASONS[reason], reason=reason)


def find_take_to_go_out(turn: Turn) -> Take | None:
    """After a yes, the only legal takes are those that lead out."""
    bound = turn._replace(permission="yes")
    return find_take(bound) or (find_take(bound, top_only=True) if turn.ruleset.top_only_take else None)

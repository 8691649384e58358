"""What is the same from every seat. It is worked out once a revision and language, from the spectator's view."""

from datetime import datetime
from operator import itemgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from games.models import Match, Pace, Seat
from games.play.table import Table
from games.rules import standing
from games.rules.view import SeatView
from games.table import board
from games.table.fragments import Piece
from games.table.melds import laid_by, side_pieces
from games.wording.players import player_name

LONGEST_WARNING = {Pace.LIVE: 15, Pace.CORRESPONDENCE: 3 * 3600}
# The columns that an ordinary move changes.
MOVING = {"version", "revision", "snapshot", "turn", "moved_at", "attended_at", "due_at", "deadline", "reminded"}
_of_match = itemgetter(*({field.attname for field in Match._meta.concrete_fields} - MOVING))
_of_seat = itemgetter(*(field.attname for field in Seat._meta.concrete_fields))


class Clock(NamedTuple):
    ends: datetime
    stopped_at: datetime | None
    running: bool
    short: int  # The seconds from which it warns.

    def at(self, now: datetime) -> dict[str, Any]:
        left = (self.ends - (self.stopped_at or now)).total_seconds()
        return {"left": max(0, round(left * 1000)), "running": self.running, "short": self.short}


class Common(NamedTuple):
    names: tuple[str, ...]
    dead: tuple[str, ...]
    laid: list[object]  # All that each side's pieces were made from.
    groups: dict[str, dict[str, Piece]]
    circumstances: object  # Equal from one ordinary move to the next, and otherwise unequal or None.
    clock: Clock | None
    state: dict[str, Any]


_known: WeakKeyDictionary[Table, dict[str, Common]] = WeakKeyDictionary()


def common_to_all(table: Table, language: str, now: datetime, earlier: Common | None) -> Common:
    """What has not changed is taken over from `earlier`, which is of this match and language."""
    known = _known.setdefault(table, {})
    if language not in known:
        view, ruleset = table.view(None), table.game.ruleset
        names = tuple([player_name(seat) for seat in table.seats])
        laid: list[object] = [laid_by(view, side) for side in range(ruleset.sides)]
        dead = earlier.dead if earlier and earlier.laid == laid else tuple(standing.dead_ranks(view))
        groups = {"held": board.held_pieces(view)}
        for side, cards in enumerate(laid):
            name = f"side{side}"
            if earlier and earlier.laid[side] == cards and earlier.dead == dead:
                groups[name] = earlier.groups[name]
            else:
                groups[name] = side_pieces(view, ruleset, side, dead)
        circumstances = _circumstances(table, view, names, now)
        known[language] = Common(names, dead, laid, groups, circumstances, _clock(table), _state(table, view))
    return known[language]


def _circumstances(table: Table, view: SeatView, names: tuple[str, ...], now: datetime) -> object:
    match, seats = table.match, table.seats
    changes_with_time = match.pause or match.proposal or any(table.on_holiday_until(seat, now) for seat in seats)
    if changes_with_time or view["phase"] not in ("draw", "play"):
        return None
    return _of_match(vars(match)), [_of_seat(vars(seat)) for seat in seats], names


def _clock(table: Table) -> Clock | None:
    match = table.match
    ends = match.deadline or (None if table.sheet_waits else match.deal_at)
    if ends is None or match.is_over:
        return None
    short = min(LONGEST_WARNING[match.pace], match.turn_seconds // 3) if match.deadline and match.turn_seconds else -1
    return Clock(ends, match.paused_at, not match.pause, short)


def _state(table: Table, view: SeatView) -> dict[str, Any]:
    match, stands_in = table.match, any(seat.stand_in for seat in table.seats)
    pace, is_over = match.pace, match.is_over
    return {
        "version": match.version,
        "revision": match.revision,
        "phase": "over" if is_over else view["phase"],
        "hand": match.hand_number,
        "turn": match.turn,
        "permission": view["permission"],
        "live": pace != Pace.CORRESPONDENCE and not (match.pause or is_over),
        "chat": match.chat_lines,
        # A player may have been sent a notice of what this screen shows, which seeing it makes needless.
        "notifies": pace != Pace.LIVE or match.reminded or is_over or bool(match.proposal) or stands_in,
        "goOut": [],
    }

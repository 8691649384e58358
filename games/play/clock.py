"""The turn's clock. It runs for people only, and `Match.deadline` is all there is to it."""

from datetime import datetime, timedelta

from games.models import Pace, Pause, Seat
from games.play.table import LockedTable

# Time enough to act on an answer, and to find one's place again after a pause or an outage.
TIME_TO_ACT = timedelta(seconds=5)
TIME_TO_RETURN = timedelta(seconds=20)


def start_turn(table: LockedTable, time: timedelta | None = None) -> None:
    """Gives the seat to move a whole turn, or the time that is left of one."""
    match, seat = table.match, table.to_move
    time = time or match.turn_time
    match.deadline = (match.paused_at or table.now) + time if time and seat and seat.played_by_person else None
    match.reminded = False
    table.turn_is_new = True


def hold_for_answer(table: LockedTable) -> None:
    """The asker's clock stands, and the partner's own starts."""
    deadline = table.match.deadline
    table.match.held = max(deadline - table.now, _at_least(table, TIME_TO_ACT, share=1 / 2)) if deadline else None
    start_turn(table)


def go_on_after_answer(table: LockedTable) -> None:
    held, table.match.held = table.match.held, None
    start_turn(table, held)


def pause(table: LockedTable, why: Pause, since: datetime | None = None) -> None:
    """`deadline` stays as it is, so the time left is `deadline - paused_at`."""
    table.match.pause = why
    table.match.paused_at = table.match.paused_at or since or table.now


def resume(table: LockedTable) -> None:
    match = table.match
    if match.paused_at is None:
        return
    stood = table.now - match.paused_at
    if match.deadline:
        match.deadline = max(match.deadline + stood, table.now + _at_least(table, TIME_TO_RETURN, share=1))
        match.reminded = False
    if match.deal_at:
        match.deal_at += stood
    match.pause, match.paused_at, match.attended_at = "", None, table.now
    table.turn_is_new = True


def attend(table: LockedTable, seat: Seat) -> None:
    """A person is here, which ends a pause that nobody asked for. One who has left cannot end it for the others."""
    if seat in table.attendants:
        table.match.attended_at = table.now
        if table.match.pause == Pause.AWAY:
            resume(table)


def _at_least(table: LockedTable, when_live: timedelta, share: float) -> timedelta:
    """By correspondence, a clock that somebody else starts again may start at night, so it gets a share of a turn."""
    match = table.match
    return match.turn_time * share if match.turn_time and match.pace == Pace.CORRESPONDENCE else when_live

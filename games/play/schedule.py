"""What the server next has to do at a table, and when. All of it follows from the stored columns."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from enum import Enum, auto

from django.conf import settings

from canasta_site.foundation.limits import PING_SECONDS, PONG_SECONDS
from games.models import Pace, Seat, Status
from games.play.table import Table

# Long enough for a reload. The pause is dated back, so the wait costs the player no time.
ALONE_PAUSES_AFTER = timedelta(seconds=5)
LAST_MOMENT = timedelta(seconds=1)
DEAD_CONNECTION_SHOWS_IN = timedelta(seconds=PING_SECONDS + PONG_SECONDS + 5)
EMPTY_PAUSES_AFTER = timedelta(minutes=30)
ABANDONED_AFTER = timedelta(days=60)
LONGEST_WARNING = timedelta(days=1)
UNHURRIED_MOVE = timedelta(seconds=3)
SPEEDS = {"slow": 1.75, "normal": 1.0, "fast": 0.4}


class Task(Enum):
    DEAL = auto()
    THINK = auto()
    PASS = auto()
    ANSWER = auto()
    WARN = auto()
    TIME_OUT = auto()
    PAUSE = auto()
    RESUME = auto()
    ABANDON = auto()


def next_due(table: Table) -> datetime | None:
    return min((when for when, _task in _agenda(table)), default=None)


def task_due(table: Table, now: datetime) -> Task | None:
    """The earliest, except that a warning is of no use once something else is due."""
    due = [(task == Task.WARN, when, task) for when, task in _agenda(table) if when <= now]
    return min(due, key=lambda entry: entry[:2])[2] if due else None


def _agenda(table: Table) -> Iterator[tuple[datetime, Task]]:
    match = table.match
    if match.status != Status.PLAYING:
        return
    is_live = match.pace == Pace.LIVE
    if match.turn_seconds is None or (is_live and (match.pause or match.deal_at)):
        yield match.moved_at + ABANDONED_AFTER, Task.ABANDON
    if match.pause:
        # A live clock never starts by itself.
        if match.paused_until and not is_live:
            yield match.paused_until, Task.RESUME
        return
    deserted = is_deserted(table)
    if deserted:
        yield match.attended_at + ALONE_PAUSES_AFTER, Task.PAUSE
    elif is_live and match.allows.waiting and not _is_attended(table):
        yield match.attended_at + EMPTY_PAUSES_AFTER, Task.PAUSE
    if match.deal_at and not table.sheet_waits:
        yield match.deal_at, Task.DEAL
    seat = table.to_move
    if seat is None:
        return
    if seat.played_by_bot:
        if match.allows.bots_move:
            yield match.moved_at + _bot_delay(table), Task.THINK
    elif seat.standing_yes and table.game.phase == "answer":
        yield match.moved_at, Task.ANSWER
    elif _must_pass(table, seat):
        yield match.moved_at + _bot_delay(table), Task.PASS
    elif match.deadline and match.turn_time and not deserted:
        yield match.deadline + DEAD_CONNECTION_SHOWS_IN * needs_a_sign_of_life(table, seat), Task.TIME_OUT
        if not (match.reminded or seat.via_api):
            yield match.deadline - min(match.turn_time / 3, LONGEST_WARNING), Task.WARN


def _is_attended(table: Table) -> bool:
    """A program need hold no connection, so it counts as there until its clock runs out."""
    return any(seat.present or (seat.via_api and seat.played_by_person) for seat in table.seats)


def is_deserted(table: Table) -> bool:
    """Nobody is looking, and there is no second person whom a pause would keep waiting."""
    if table.match.pace == Pace.CORRESPONDENCE or not table.match.allows.waiting:
        return False
    return len(table.people) <= 1 and not any(seat.present or seat.via_api for seat in table.attendants)


def is_unhurried(table: Table) -> bool:
    """Only bots are left playing, and no room waits for them to finish."""
    return table.match.status == Status.PLAYING and table.match.allows.waiting and not table.people


def needs_a_sign_of_life(table: Table, seat: Seat) -> bool:
    """The only person at a table loses on time only if their page is heard from: a dead connection pauses instead."""
    match = table.match
    is_alone = len(table.people) <= 1 and match.allows.waiting
    if match.pace != Pace.LIVE or seat.via_api or seat is not table.to_move or not is_alone:
        return False
    return match.deadline is not None and match.attended_at < match.deadline - LAST_MOMENT


def _must_pass(table: Table, seat: Seat) -> bool:
    """A program gets to send its own pass, so that it never races the server."""
    if table.game.stock_size or table.game.phase != "draw" or seat.via_api:
        return False
    return [move["type"] for move in table.view(seat.number)["moves"]] == ["pass"]


def _bot_delay(table: Table) -> timedelta:
    """Bots keep to the speed of the slowest person at the table. Programs need no pause."""
    if is_unhurried(table):
        return UNHURRIED_MOVE
    speeds = [SPEEDS.get(seat.user.speed, 1.0) for seat in table.seats if seat.user and not seat.via_api]
    return timedelta(seconds=settings.BOT_DELAY * max(speeds, default=0))

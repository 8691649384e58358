"""What the server next has to do at a table, and when. All of it follows from the stored columns."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import Enum, auto

from django.conf import settings
from django.utils import timezone

from canasta_site.limits import PING_SECONDS, PONG_SECONDS
from games.models import Kind, Pace, Seat, Status
from games.play.table import Table

# Long enough for a reload. The pause is dated back, so the wait costs the player no time.
ALONE_PAUSES_AFTER = timedelta(seconds=5)
LAST_MOMENT = timedelta(seconds=1)
DEAD_CONNECTION_SHOWS_IN = timedelta(seconds=PING_SECONDS + PONG_SECONDS + 5)
EMPTY_PAUSES_AFTER = timedelta(minutes=30)
ABANDONED_AFTER = timedelta(days=60)
LONGEST_WARNING = timedelta(days=1)
SPEEDS = {"slow": 1.75, "normal": 1.0, "fast": 0.4}


class Task(Enum):
    DEAL = auto()
    THINK = auto()
    PASS = auto()
    ANSWER = auto()
    WARN = auto()
    TIME_OUT = auto()
    PAUSE = auto()
    ABANDON = auto()


def next_task(table: Table) -> tuple[datetime, Task] | None:
    return min(_agenda(table), key=lambda entry: entry[0], default=None)


def next_due(table: Table) -> datetime | None:
    entry = next_task(table)
    return entry[0] if entry else None


def _agenda(table: Table) -> Iterator[tuple[datetime, Task]]:
    match = table.match
    if match.status != Status.PLAYING:
        return
    if match.pace == Pace.UNTIMED or (match.pause and match.pace == Pace.LIVE):
        yield match.moved_at + ABANDONED_AFTER, Task.ABANDON
    if match.pause:
        return
    deserted = is_deserted(table)
    if deserted:
        yield match.attended_at + ALONE_PAUSES_AFTER, Task.PAUSE
    elif match.pace == Pace.LIVE and not _is_attended(table):
        yield match.attended_at + EMPTY_PAUSES_AFTER, Task.PAUSE
    if match.deal_at:
        yield match.deal_at, Task.DEAL
    seat = table.to_move
    if seat is None:
        return
    if seat.played_by_bot:
        if match.kind != Kind.LESSON:
            yield match.moved_at + _bot_delay(table), Task.THINK
    elif seat.standing_yes and table.game.phase == "answer":
        yield match.moved_at, Task.ANSWER
    elif _must_pass(table, seat):
        yield match.moved_at + _bot_delay(table), Task.PASS
    elif match.deadline and match.turn_time and not deserted:
        yield match.deadline + DEAD_CONNECTION_SHOWS_IN * needs_a_sign_of_life(table, seat), Task.TIME_OUT
        if not (match.reminded or seat.present or seat.via_api):
            yield match.deadline - min(match.turn_time / 3, LONGEST_WARNING), Task.WARN


def _is_attended(table: Table) -> bool:
    """A program need hold no connection, so it counts as there until its clock runs out."""
    return any(seat.present or (seat.via_api and seat.played_by_person) for seat in table.seats)


def is_deserted(table: Table) -> bool:
    """Nobody is looking, and there is no second person whom a pause would keep waiting."""
    if table.match.pace == Pace.CORRESPONDENCE or table.match.kind == Kind.LESSON:
        return False
    return len(table.people) <= 1 and not any(seat.present or seat.via_api for seat in table.attendants)


def needs_a_sign_of_life(table: Table, seat: Seat) -> bool:
    """The only person at a table loses on time only if their page is heard from: a dead connection pauses instead."""
    match = table.match
    if match.pace != Pace.LIVE or seat.via_api or seat is not table.to_move or len(table.people) > 1:
        return False
    return match.deadline is not None and match.attended_at < match.deadline - LAST_MOMENT


def _must_pass(table: Table, seat: Seat) -> bool:
    """A program gets to send its own pass, so that it never races the server."""
    if table.game.stock_size or table.game.phase != "draw" or seat.via_api:
        return False
    return [move["type"] for move in table.view(seat.number)["moves"]] == ["pass"]


def _bot_delay(table: Table) -> timedelta:
    """Bots keep to the speed of the slowest person at the table. Programs need no pause."""
    speeds = [SPEEDS.get(seat.user.speed, 1.0) for seat in table.seats if seat.user and not seat.via_api]
    return timedelta(seconds=settings.BOT_DELAY * max(speeds, default=0))


class Alarm:
    """Wakes this process's loop when a change makes something due sooner than the loop had planned to look."""

    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._moved = asyncio.Event()
        self._time = datetime.max.replace(tzinfo=UTC)

    def ring_by(self, when: datetime) -> None:
        """Safe from any thread."""
        if self._loop and when < self._time:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._bring_forward, when)

    def set(self, when: datetime) -> None:
        """Called before the loop looks at the database, so that no change after the look is missed."""
        if self._loop is not asyncio.get_running_loop():
            self._loop, self._moved = asyncio.get_running_loop(), asyncio.Event()
        self._time = when

    async def wait(self) -> None:
        while (seconds := (self._time - timezone.now()).total_seconds()) > 0:
            self._moved.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._moved.wait()
            if not self._moved.is_set():
                return

    def _bring_forward(self, when: datetime) -> None:
        self._time = min(self._time, when)
        self._moved.set()


alarm = Alarm()

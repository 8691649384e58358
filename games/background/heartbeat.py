"""Each process says that it is alive and can store moves. After a silence from all, the clocks get that time back."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import Error, transaction
from django.db.models import Min
from django.utils import timezone

from games.models import Heartbeat, Match, Move, Presence, Seat, Worker
from games.play import outages, rows
from games.play.errors import NoSuchMatch
from games.play.writing import locked
from games.realtime import presence, threads, waits
from games.realtime.process import WORKER_ID
from games.realtime.threads import ahead_of_the_queue, in_database

EVERY = timedelta(seconds=1)
# A longer silence is an outage.
GAP = timedelta(seconds=3)


def beat(now: datetime, tolerance: timedelta = GAP) -> list[str]:
    """A silence longer than `tolerance` is given back. Gives the stalled matches that can now be settled."""
    losses = waits.losses(now)
    with transaction.atomic():
        last, _created = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        rows.check_writable(Match, Move)
        if now - last.at > tolerance:
            outages.give_back(now - last.at, now)
            last.outage_ended_at = now
        rows.update(Heartbeat, last.pk, {"at": max(now, last.at), "outage_ended_at": last.outage_ended_at})
        ended = last.outage_ended_at
        outages.note_stalls({match: since for match, since in losses.items() if ended is None or since > ended})
        seen_at = waits.dealt_with_until(now)
        if not Worker.objects.filter(pk=WORKER_ID).update(seen_at=seen_at):
            Worker.objects.create(pk=WORKER_ID, seen_at=seen_at)
        stalled = outages.ready_to_settle()
    waits.forget(losses)
    return stalled


def last_heard_elsewhere(seat: Seat) -> datetime | None:
    """When the other process that this player is connected to last ran. A program's call may be in any of them."""
    others = Worker.objects.exclude(pk=WORKER_ID)
    if not seat.via_api:
        others = others.filter(pk__in=Presence.objects.filter(match=seat.match_id, user=seat.user_id).values("worker"))
    heard: datetime | None = others.aggregate(at=Min("seen_at"))["at"]
    return heard


class Pulse:
    """This process's heartbeat."""

    def __init__(self) -> None:
        self.last: datetime | None = None
        self._breakages = threads.breakages
        self._mending: asyncio.Task[None] | None = None
        self._was_silent = False

    def clocks_are_right(self) -> bool:
        """Whether any outage up to now has been given back. Nothing is done by the clock until it has."""
        return self.last is not None and timezone.now() - self.last <= GAP and threads.breakages == self._breakages

    async def step(self) -> None:
        stalled = await ahead_of_the_queue(self._beat)
        if self._mending is None or self._mending.done():
            self._mending = asyncio.create_task(self._mend(stalled))

    def _beat(self) -> list[str]:
        now, breakages = timezone.now(), threads.breakages
        if self.last is not None and now - self.last > GAP:
            self._was_silent = True
            for match_id in presence.tables_in_view():
                waits.lose(match_id, self.last)
        # An outage that is known of counts however short it was: a broken connection, or this process's start.
        stalled = beat(now, timedelta(0) if breakages != self._breakages else GAP if self.last else EVERY * 1.5)
        self.last, self._breakages = now, breakages
        return stalled

    async def _mend(self, stalled: list[str]) -> None:
        for match_id in stalled:
            with suppress(Error, NoSuchMatch):  # The next beat names it again.
                await in_database(_settle, match_id)
        everything, self._was_silent = self._was_silent, False
        await presence.store_again(everything=everything)


def _settle(match_id: str) -> None:
    with locked(match_id) as table:
        outages.settle(table)

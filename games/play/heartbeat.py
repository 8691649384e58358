"""Each process says that it is alive. After a silence from all of them, the clocks get that time back."""

import logging
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, DateTimeField, F, Min, Value, When
from django.db.models.functions import Greatest

from games.models import Heartbeat, Match, Presence, Seat, Status, Worker
from games.play.clock import TIME_TO_RETURN

logger = logging.getLogger(__name__)

WORKER_ID = secrets.token_hex(8)
EVERY = timedelta(seconds=1)
# A longer silence is an outage.
GAP = timedelta(seconds=3)
# A process that has been silent for this long is taken for dead.
DEAD_AFTER = timedelta(seconds=10)


def beat(now: datetime, tolerance: timedelta = GAP) -> None:
    """A timeout is only ever claimed just after a beat. A silence longer than `tolerance` is given back."""
    with transaction.atomic():
        last, _created = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        if now - last.at > tolerance:
            _give_back(now - last.at, now)
        if now > last.at:
            Heartbeat.objects.update(at=now)
        if not Worker.objects.filter(pk=WORKER_ID).update(seen_at=now):
            Worker.objects.create(pk=WORKER_ID, seen_at=now)


def last_heard_elsewhere(seat: Seat) -> datetime | None:
    """When the other process that this player is connected to last ran, if there is one."""
    pages = Presence.objects.filter(match=seat.match_id, user=seat.user_id).exclude(worker=WORKER_ID)
    heard: datetime | None = pages.aggregate(at=Min("worker__seen_at"))["at"]
    return heard


def _give_back(gap: timedelta, now: datetime) -> None:
    """`due_at` may stay early: a match that is looked at too soon is only given its right time."""
    soonest = Value(now + TIME_TO_RETURN, DateTimeField())
    later = {
        column: Case(When(**{f"{column}__isnull": False}, then=Greatest(F(column) + gap, soonest)))
        for column in ("deadline", "deal_at")
    }
    running = Match.objects.filter(status=Status.PLAYING, pause="")
    if count := running.update(**later, attended_at=now, revision=F("revision") + 1):
        logger.info("No process ran for %.0f s, which was given back to %d matches", gap.total_seconds(), count)

"""Each process says that it is alive. After a silence from all of them, the clocks get that time back."""

import logging
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, DateTimeField, F, Value, When
from django.db.models.functions import Greatest

from games.models import Heartbeat, Match, Presence, Seat, Status, Worker

logger = logging.getLogger(__name__)

WORKER_ID = secrets.token_hex(8)
EVERY = timedelta(seconds=1)
# A longer silence is an outage.
GAP = timedelta(seconds=3)
# A process that has been silent for this long is taken for dead.
DEAD_AFTER = timedelta(seconds=10)
TIME_TO_RECONNECT = timedelta(seconds=20)


def beat(now: datetime, *, after_outage: bool = False) -> None:
    """A timeout is only ever claimed just after a beat. An outage that is known of counts however short it was."""
    with transaction.atomic():
        last, _created = Heartbeat.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
        if now - last.at > (EVERY if after_outage else GAP):
            _give_back(now - last.at, now)
        if now > last.at:
            Heartbeat.objects.update(at=now)
        if not Worker.objects.filter(pk=WORKER_ID).update(seen_at=now):
            Worker.objects.create(pk=WORKER_ID, seen_at=now)


def was_cut_off(seat: Seat, now: datetime) -> bool:
    """Whether the process that this player was connected to has just fallen silent."""
    pages = Presence.objects.filter(match=seat.match_id, user=seat.user_id).exclude(worker=WORKER_ID)
    return pages.filter(worker__seen_at__lt=now - GAP).exists()


def _give_back(gap: timedelta, now: datetime) -> None:
    """`due_at` may stay early: a match that is looked at too soon is only given its right time."""
    soonest = Value(now + TIME_TO_RECONNECT, DateTimeField())
    later = {
        column: Case(When(**{f"{column}__isnull": False}, then=Greatest(F(column) + gap, soonest)))
        for column in ("deadline", "deal_at")
    }
    running = Match.objects.filter(status=Status.PLAYING, pause="")
    if count := running.update(**later, attended_at=now, revision=F("revision") + 1):
        logger.info("No process ran for %.0f s, which was given back to %d matches", gap.total_seconds(), count)

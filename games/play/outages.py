"""Giving the clocks back the time in which no move could be stored, on the whole site or at one table."""

import logging
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db.models import Case, DateTimeField, F, Q, QuerySet, Value, When
from django.db.models.functions import Greatest

from games.models import Match, Status
from games.models.liveness import Stall
from games.play.clock import TIME_TO_RETURN
from games.play.table import LockedTable

logger = logging.getLogger(__name__)


def give_back(gap: timedelta, now: datetime) -> None:
    """`due_at` may stay early: a match that is looked at too soon is only given its right time."""
    soonest = Value(now + TIME_TO_RETURN, DateTimeField())
    later = {
        column: Case(When(**{f"{column}__isnull": False}, then=Greatest(F(column) + gap, soonest)))
        for column in ("deadline", "deal_at")
    }
    running = Match.objects.filter(status=Status.PLAYING, pause="").exclude(pk__in=_open_stalls().values("pk"))
    # A match that is locked gets its time later, and holds up no other.
    stuck = set(running.values_list("pk", flat=True)) - set(_not_locked(running))
    if count := running.exclude(pk__in=stuck).update(**later, attended_at=now, revision=F("revision") + 1):
        logger.info("No process ran for %.0f s, which was given back to %d matches", gap.total_seconds(), count)
    note_stalls(dict.fromkeys(stuck, now - gap))


def note_stalls(losses: Mapping[str, datetime]) -> None:
    """Time that has been given back once is not counted again, however many processes lost it.

    It takes a few statements however many tables there are, since the heartbeat waits for it.
    """
    if not losses:
        return
    matches = list(Match.objects.filter(pk__in=losses).values_list("pk", flat=True))
    firsts = [Stall(pk=match_id, since=losses[match_id], settled_at=losses[match_id]) for match_id in matches]
    Stall.objects.bulk_create(firsts, ignore_conflicts=True)
    settled = list(Stall.objects.filter(pk__in=matches, since=None))
    for stall in settled:
        stall.since = max(losses[stall.pk], stall.settled_at)
    Stall.objects.bulk_update(settled, ["since"], batch_size=200)


def ready_to_settle() -> list[str]:
    """The stalled matches that can be written to again. Call it in a transaction."""
    stalled = list(_open_stalls().values_list("pk", flat=True))
    return _not_locked(Match.objects.filter(pk__in=stalled)) if stalled else []


def settle(table: LockedTable) -> None:
    """Ends the table's stall, if it has one. Nobody gets more than a whole turn for it."""
    match, stall = table.match, _open_stalls().filter(pk=table.match.id).first()
    if stall is None or stall.since is None:
        return
    Stall.objects.filter(pk=stall.pk).update(since=None, settled_at=table.now)
    if match.deadline and match.turn_time and not match.pause and stall.since < match.deadline:
        later = min(match.deadline + (table.now - stall.since), table.now + match.turn_time)
        match.deadline = max(match.deadline, later, table.now + TIME_TO_RETURN)


def forget_old_stalls(now: datetime) -> None:
    of_no_use = Q(since=None) | ~Q(pk__in=Match.objects.filter(status=Status.PLAYING).values("pk"))
    Stall.objects.filter(of_no_use, settled_at__lt=now - timedelta(hours=1)).delete()


def _open_stalls() -> QuerySet[Stall]:
    return Stall.objects.filter(since__isnull=False)


def _not_locked(matches: QuerySet[Match]) -> list[str]:
    return list(matches.select_for_update(skip_locked=True, no_key=True).values_list("pk", flat=True))

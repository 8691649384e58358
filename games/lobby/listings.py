"""What the lobby lists: tables with a seat to take, and games to watch."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from functools import cache
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from canasta_site.foundation.prepared import Given, Prepared
from games.models import Kind, Match, Pace, Seat, Status
from games.models.chat import Block
from games.models.invitations import Invitation, Removal
from games.models.match import CORRESPONDENCE_FROM
from games.play.table import Visitor

UNLISTED_AFTER = timedelta(minutes=10)
MOST_LISTED = 500
NOBODY = 0


def at_pace(pace: str) -> Q:
    if pace == Pace.UNTIMED:
        return Q(turn_seconds=None)
    return Q(turn_seconds__lt=CORRESPONDENCE_FROM) if pace == Pace.LIVE else Q(turn_seconds__gte=CORRESPONDENCE_FROM)


def somebody_present() -> Exists:
    return Exists(_seats().filter(present=True))


def tables_to_join(user: Visitor, filters: Mapping[str, str], now: datetime) -> list[tuple[str, bool]]:
    """Ids, each with whether the user sits there. One not played over days is left out while nobody waits at it."""
    return _open_tables(*_choices(filters)).rows(user=user.pk or NOBODY, since=now - UNLISTED_AFTER)


def games_to_watch(user: Visitor, filters: Mapping[str, str]) -> list[tuple[str, bool]]:
    return _games_to_watch(*_choices(filters)).rows(user=user.pk or NOBODY)


def _choices(filters: Mapping[str, str]) -> list[str]:
    return [filters.get(name, "") for name in ("rules", "pace", "rated")]


@cache
def _open_tables(*choices: str) -> Prepared[Match]:
    kept = Invitation.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
    free_seat = Exists(_seats().filter(~Exists(kept), user=None, bot=""))
    attended = Q(somebody_present()) | Q(attended_at__gte=Given("since")) | at_pace(Pace.CORRESPONDENCE)
    removed = Exists(Removal.objects.filter(match=OuterRef("pk"), user=Given("user")))
    tables = _public(*choices).filter(free_seat, attended, ~removed, status=Status.OPEN, host__is_active=True)
    return Prepared(tables[:MOST_LISTED])


@cache
def _games_to_watch(*choices: str) -> Prepared[Match]:
    return Prepared(_public(*choices).filter(status=Status.PLAYING, spectators=True, pause="")[:MOST_LISTED])


def _public(rules: str, pace: str, rated: str) -> QuerySet[Match, Any]:
    """Not where someone has blocked the user, or been blocked by them, unless the user sits there already."""
    user = Given("user")
    blockers = Block.objects.filter(blocked=user).values("user")
    blocked = Block.objects.filter(user=user).values("blocked")
    avoided = (
        Q(Exists(_seats().filter(Q(user__in=blockers) | Q(user__in=blocked))))
        | Q(host__in=blockers)
        | Q(host__in=blocked)
    )
    matches = Match.objects.annotate(is_mine=Exists(_seats().filter(user=user)))
    matches = matches.filter(Q(is_mine=True) | ~avoided, kind=Kind.ORDINARY, private=False)
    if rules:
        matches = matches.filter(rules=rules)
    if pace:
        matches = matches.filter(at_pace(pace))
    if rated:
        matches = matches.filter(rated=rated == "yes")
    return matches.order_by("-created_at", "pk").values_list("pk", "is_mine")


def _seats() -> QuerySet[Seat]:
    return Seat.objects.filter(match=OuterRef("pk"))

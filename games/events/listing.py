"""Lists of events, soonest first."""

from datetime import datetime, timedelta
from functools import cache

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared
from games.clubs.membership import INSIDE
from games.models.clubs import Membership
from games.models.events import Entrant, Event, Stage

# An evening that nobody started stays listed for this long.
LISTED_LATE = timedelta(days=1)
BY_DATE = (F("starts_at").asc(nulls_first=True), "created_at", "pk")


def own_events(user_id: int | Given) -> QuerySet[Event]:
    """Those that the user has entered or planned, and their clubs'."""
    entered = Entrant.objects.filter(Q(user=user_id) | Q(substitute=user_id)).values("event")
    clubs = Membership.objects.filter(user=user_id, role__in=INSIDE).values("club")
    return Event.objects.filter(Q(pk__in=entered) | Q(organiser=user_id, club=None) | Q(club__in=clubs))


def next_for(user: User, now: datetime) -> list[Event]:
    return _next_two().objects(user=user.pk, since=now - LISTED_LATE)


@cache
def _next_two() -> Prepared[Event]:
    return Prepared(_not_over(own_events(Given("user")), Given("since"))[:2])


def coming(events: QuerySet[Event], now: datetime) -> QuerySet[Event]:
    return _not_over(events, now - LISTED_LATE)


def _not_over(events: QuerySet[Event], since: datetime | Given) -> QuerySet[Event]:
    """Those in play, and then those still to start. Of weekly repeats, only the next."""
    to_start = Q(status=Stage.OPEN) & (Q(starts_at=None) | Q(starts_at__gte=since))
    repeats = Event.objects.filter(to_start, season=OuterRef("season"), invitation=OuterRef("invitation"))
    is_next = ~Exists(repeats.filter(starts_at__lt=OuterRef("starts_at")))
    return for_a_list(events.filter((to_start & is_next) | Q(status=Stage.PLAYING))).order_by("-status", *BY_DATE)


def is_to_come(event: Event, now: datetime) -> bool:
    return event.status == Stage.OPEN and (event.starts_at is None or event.starts_at >= now - LISTED_LATE)


def past(events: QuerySet[Event]) -> QuerySet[Event]:
    return for_a_list(events.filter(status=Stage.FINISHED)).order_by(*BY_DATE).reverse()


def for_a_list(events: QuerySet[Event]) -> QuerySet[Event]:
    return events.annotate(entrant_count=Count("entrants")).order_by(*BY_DATE)

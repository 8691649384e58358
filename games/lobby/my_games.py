"""A person's games that have not ended, with those that wait for them first."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

from django.db.models import BooleanField, Case, F, Q, When, prefetch_related_objects
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared
from games.lobby.lines import Line, lines_of
from games.models import Pace, Pause, Seat, Status
from games.models.invitations import Invitation
from games.models.kinds import kinds_that_allow
from games.wording.players import player_name
from games.wording.results import isolated

MY_MOVE = Q(match__turn=F("number")) & ~Q(match__pause=Pause.ASKED)
MY_CONSENT = ~Q(match__proposal="") & Q(agreed=False)
MY_RETURN = Q(match__pause=Pause.WAITING)
WAITS_FOR_ME = Q(match__status=Status.PLAYING) & (Q(stand_in="") & (MY_MOVE | MY_CONSENT) | MY_RETURN)
# A paused match keeps its old deadline, which is no reason to hurry.
MOST_URGENT = (
    Case(When(match__pause="", then=F("match__deadline"))).asc(nulls_last=True),
    "-match__moved_at",
    "pk",
)


@dataclass(frozen=True)
class Standing:
    """How a match stands for one of its players. The time is that of whoever the words are about."""

    words: str
    time_left: timedelta | None = None


def standing_of(line: Line, user: User, now: datetime) -> Standing:
    match, own = line.match, next((seat for seat in line.seats if seat.user_id == user.pk), None)
    if own is None or not match.started_at:
        return Standing(_("Waiting for players"))
    if match.pause == Pause.WAITING:
        return Standing(_("The match is waiting for you to come back"))
    if own.stand_in:
        return Standing(_("A bot is playing for you"))
    time_left = match.deadline - now if match.deadline and not match.pause else None
    if match.turn == own.number and match.pause != Pause.ASKED:
        return Standing(_("Your turn"), time_left)
    if match.proposal and not own.agreed:
        return Standing(_("The others are waiting for your answer"))
    if match.paused_until:
        return Standing(_("Paused until %(date)s") % {"date": _day(match.paused_until)})
    if match.pause:
        return Standing(_("Paused"))
    if match.turn is None:
        return Standing(_("In play"))
    seat = line.seats[match.turn]
    name = isolated(player_name(seat))
    honours_holidays = match.pace == Pace.CORRESPONDENCE and match.allows.waiting
    if honours_holidays and time_left and seat.holiday_until and seat.holiday_until > now:
        return Standing(_("%(name)s is on holiday until %(date)s") % {"name": name, "date": _day(seat.holiday_until)})
    return Standing(_("Waiting for %(name)s") % {"name": name}, time_left)


def games_of(user: User) -> list[tuple[str, bool]]:
    """The ids of their matches, each with whether it waits for them."""
    return _games().rows(user=user.pk)


def invitations_of(user: User, most: int) -> list[tuple[Invitation, Line]]:
    invitations = _invitations().objects(user=user.pk)[:most]
    prefetch_related_objects(invitations, "sender")
    lines = {line.id: line for line in lines_of([(invitation.match_id, False) for invitation in invitations])}
    return [(invitation, lines[invitation.match_id]) for invitation in invitations if invitation.match_id in lines]


def count_waiting(user: User) -> int:
    return len(_waiting(user))


def next_waiting(user: User, after: str = "") -> str | None:
    """The most urgent match, or the one that follows `after`, so that repeated jumps go round them all."""
    waiting = _waiting(user)
    if after in waiting:
        place = waiting.index(after)
        waiting = waiting[place + 1 :] + waiting[:place]
    return waiting[0] if waiting else None


def _waiting(user: User) -> list[str]:
    return [match_id for match_id, waits in games_of(user) if waits]


@cache
def _games() -> Prepared[Seat]:
    seats = Seat.objects.filter(user=Given("user"), active=True, match__kind__in=kinds_that_allow("listing"))
    waits = Case(When(WAITS_FOR_ME, then=True), default=False, output_field=BooleanField())
    return Prepared(seats.annotate(waits=waits).order_by("-waits", *MOST_URGENT).values_list("match", "waits"))


@cache
def _invitations() -> Prepared[Invitation]:
    return Prepared(Invitation.objects.filter(user=Given("user")).order_by("-pk"))


def _day(moment: datetime) -> str:
    return date_format(localtime(moment), "MONTH_DAY_FORMAT")

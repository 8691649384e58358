"""A person's games that have not ended, with those that wait for them first."""

from django.db.models import BooleanField, Case, F, Q, QuerySet, When

from accounts.models import User
from games.lobby.listings import seats_with_players
from games.models import Kind, Pause, Seat, Status
from games.models.invitations import Invitation

MY_MOVE = Q(match__turn=F("number")) & ~Q(match__pause=Pause.ASKED)
MY_CONSENT = ~Q(match__proposal="") & Q(agreed=False)
WAITS_FOR_ME = Q(match__status=Status.PLAYING, stand_in="") & (MY_MOVE | MY_CONSENT)
# A paused match keeps its old deadline, which is no reason to hurry.
MOST_URGENT = (
    Case(When(match__pause="", then=F("match__deadline"))).asc(nulls_last=True),
    "-match__moved_at",
    "pk",
)


def seats_of(user: User) -> QuerySet[Seat]:
    waits = Case(When(WAITS_FOR_ME, then=True), default=False, output_field=BooleanField())
    seats = _active(user).annotate(waits=waits).order_by("-waits", *MOST_URGENT)
    seats = seats.select_related("match").defer("match__snapshot", "match__secret")
    return seats.prefetch_related(seats_with_players("match__seats"))


def invitations_of(user: User) -> QuerySet[Invitation]:
    invitations = Invitation.objects.filter(user=user).select_related("match", "sender").order_by("-pk")
    return invitations.prefetch_related(seats_with_players("match__seats"))


def count_waiting(user: User) -> int:
    return _active(user).filter(WAITS_FOR_ME).count()


def next_waiting(user: User, after: str = "") -> str | None:
    """The most urgent match, or the one that follows `after`, so that repeated jumps go round them all."""
    waiting = list(_active(user).filter(WAITS_FOR_ME).order_by(*MOST_URGENT).values_list("match", flat=True))
    if after in waiting:
        place = waiting.index(after)
        waiting = waiting[place + 1 :] + waiting[:place]
    return waiting[0] if waiting else None


def _active(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(user=user, active=True).exclude(match__kind=Kind.LESSON)

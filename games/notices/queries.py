"""Which notices are still true, and which of those a person sees on the site."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from games.models import Seat, StandIn, Status
from games.models.notices import Channel, Notice, OptOut, Topic

TO_MOVE = (Topic.TURN, Topic.ASKED, Topic.TIME)
MOST_SHOWN = 100


def _seat() -> QuerySet[Seat]:
    return Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"))


def current() -> QuerySet[Notice]:
    """A call to move lapses with the next move, a pause or a stand-in. An invitation lapses with the open table."""
    waiting = Q(topic__in=TO_MOVE, version=F("match__version"), match__status=Status.PLAYING, match__pause="")
    waiting &= Q(Exists(_seat().filter(stand_in=""))) & (~Q(topic=Topic.TIME) | Q(match__reminded=True))
    replaced = Q(topic=Topic.STAND_IN, match__status=Status.PLAYING)
    replaced &= Q(Exists(_seat().filter(stand_in=StandIn.TIMEOUT)))
    invited = Q(topic=Topic.INVITATION, match__status=Status.OPEN) & ~Q(path="") & Q(~Exists(_seat()))
    return Notice.objects.filter(waiting | replaced | invited | Q(topic=Topic.RESULT))


def wanted(channel: Channel) -> QuerySet[Notice]:
    opted_out = OptOut.objects.filter(user=OuterRef("user"), topic=OuterRef("topic"), channel=channel)
    return current().filter(~Exists(opted_out))


def worth_sending(channel: Channel) -> QuerySet[Notice]:
    looking = Exists(_seat().filter(present=True))
    return wanted(channel).filter(~looking, read=False, fresh=False, user__is_active=True)


def with_tables(notices: QuerySet[Notice]) -> QuerySet[Notice]:
    """All that the wording needs, and no snapshot."""
    loaded = notices.select_related("match", "sender", "user").defer("match__snapshot", "match__secret")
    return loaded.prefetch_related("match__seats__user")


def shown_to(user: User) -> list[Notice]:
    return list(with_tables(wanted(Channel.SITE)).filter(user=user).order_by("read", "-created_at")[:MOST_SHOWN])


def unread_count(user: User) -> int:
    return wanted(Channel.SITE).filter(user=user, read=False).count()


def mark_read(notices: list[Notice]) -> None:
    """Not one that newer news has overwritten since it was loaded."""
    if unread := [notice for notice in notices if not notice.read]:
        newest = max(notice.created_at for notice in unread)
        Notice.objects.filter(pk__in=[notice.pk for notice in unread], created_at__lte=newest).update(read=True)

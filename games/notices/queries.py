"""Which notices are still true, and which of those a person sees on the site."""

from functools import cache

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from accounts.models import User
from canasta_site.foundation.prepared import Given, Prepared
from games.models import Pause, Seat, StandIn, Status
from games.models.chat import Block
from games.models.notices import Channel, Notice, OptOut, Topic

TO_MOVE = (Topic.TURN, Topic.ASKED, Topic.TIME)
MOST_SHOWN = 100


def current() -> QuerySet[Notice]:
    """News of a match lapses as the match moves on. Any notice lapses with its time, or its sender's block or ban."""
    seat = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    playing = Q(match__status=Status.PLAYING)
    to_move = Q(topic__in=TO_MOVE, version=F("match__version"), match__pause="") & Q(Exists(seat.filter(stand_in="")))
    to_move &= ~Q(topic=Topic.TIME) | Q(match__reminded=True)
    replaced = Q(topic=Topic.STAND_IN) & ~Q(match__pause=Pause.WAITING)
    replaced &= Q(Exists(seat.filter(stand_in=StandIn.TIMEOUT)))
    waited_for = Q(topic=Topic.WAITING, match__pause=Pause.WAITING)
    asked = Q(topic=Topic.PROPOSAL, match__proposed_at__lte=F("created_at"))
    asked &= Q(Exists(seat.filter(stand_in="", agreed=False)))
    invited = Q(topic=Topic.INVITATION, match__status=Status.OPEN) & ~Q(path="") & Q(~Exists(seat))
    lasting = Q(topic__in=(Topic.RESULT, Topic.CHAT)) | ~Q(headline="")
    blocked = Block.objects.filter(user=OuterRef("user"), blocked=OuterRef("sender"))
    return Notice.objects.filter(
        playing & (to_move | replaced | waited_for | asked) | invited | lasting,
        Q(until=None) | Q(until__gt=Now()),
        Q(sender=None) | Q(sender__is_active=True) & Q(~Exists(blocked)),
    )


def wanted(channel: Channel) -> QuerySet[Notice]:
    opted_out = OptOut.objects.filter(user=OuterRef("user"), topic=OuterRef("topic"), channel=channel)
    return current().filter(~Exists(opted_out))


def worth_sending(channel: Channel) -> QuerySet[Notice]:
    """Asked when a message is due. An open page does not hold one back: only `mark_seen` or `mark_read` does."""
    return wanted(channel).filter(read=False, fresh=False, user__is_active=True)


def with_tables(notices: QuerySet[Notice]) -> QuerySet[Notice]:
    """All that the wording needs, and no snapshot."""
    loaded = notices.select_related("match", "sender", "user").defer("match__snapshot", "match__secret")
    return loaded.prefetch_related("match__seats__user")


def shown_to(user: User) -> list[Notice]:
    return list(with_tables(wanted(Channel.SITE)).filter(user=user).order_by("read", "-created_at")[:MOST_SHOWN])


def unread_count(user: User) -> int:
    return len(_unread().rows(user=user.pk))


@cache
def _unread() -> Prepared[Notice]:
    """Every page counts these for its header."""
    return Prepared(wanted(Channel.SITE).filter(user=Given("user"), read=False).values_list("pk")[:MOST_SHOWN])


def mark_read(notices: list[Notice]) -> None:
    """Not one that newer news has overwritten since it was loaded."""
    if unread := [notice for notice in notices if not notice.read]:
        newest = max(notice.created_at for notice in unread)
        Notice.objects.filter(pk__in=[notice.pk for notice in unread], created_at__lte=newest).update(read=True)


def mark_seen(user: User, match_id: str, version: int) -> None:
    """The user has opened or touched a page that shows the table at this version."""
    user.notices.filter(match=match_id, version__lte=version, read=False).update(read=True)


def unread_chat(user: User, match_id: str) -> QuerySet[Notice]:
    return user.notices.filter(match=match_id, topic=Topic.CHAT)

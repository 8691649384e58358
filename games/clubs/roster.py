"""Starting a club, and every change to who is in it. Each holds the club's lock, so it always has an organiser."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.chat.blocks import blocked_by_any
from games.clubs.membership import INSIDE, members, organisers, role_of
from games.clubs.signals import member_left
from games.models.clubs import Club, Membership, Role, SignInCard
from games.models.notices import Topic
from games.notices.telling import notify, withdraw
from games.wording.results import isolated

MOST_MEMBERS = 1000
MOST_ASKING = 200
MOST_ORGANISED = 20


class Refused(Exception):
    """Its text is for the user."""


@contextmanager
def locked_club(club: Club) -> Iterator[None]:
    with transaction.atomic():
        if not Club.objects.select_for_update(no_key=True).filter(pk=club.pk).values_list("pk"):
            raise Refused(_("This club has been closed."))
        yield


@transaction.atomic
def start_club(founder: User, name: str, *, about: str = "", public: bool = False, others: Iterable[User] = ()) -> Club:
    if founder.memberships.filter(role=Role.ORGANISER).count() >= MOST_ORGANISED:
        raise Refused(_("You can organise at most %(limit)d clubs.") % {"limit": MOST_ORGANISED})
    club = Club.objects.create(name=name, about=about, public=public)
    club.memberships.create(user=founder, role=Role.ORGANISER)
    Membership.objects.bulk_create(Membership(club=club, user=user) for user in others)
    return club


def join(club: Club, user: User) -> None:
    """By the club's link."""
    with locked_club(club):
        if role_of(club, user) not in INSIDE:
            _check_welcome(club, user)
            check_room(club, 1)
            _set_role(club, user, Role.MEMBER)


def ask_to_join(club: Club, user: User) -> None:
    with locked_club(club):
        if role_of(club, user) in (*INSIDE, Role.ASKING):
            return
        _check_welcome(club, user)
        if club.memberships.filter(role=Role.ASKING).count() >= MOST_ASKING:
            raise Refused(_("Too many people are waiting to join this club. Try again later."))
        _set_role(club, user, Role.ASKING)
        notify(
            organisers(club),
            Topic.CLUB,
            about=_request(club, user),
            words=lambda: (_("%(name)s asks to join %(club)s") % _names(club, user), ""),
            path=reverse("clubs:members", args=[club.pk]),
            sender=user,
        )


def admit(club: Club, user: User) -> None:
    """An organiser says yes to someone who asked."""
    with locked_club(club):
        if role_of(club, user) != Role.ASKING:
            return
        check_room(club, 1)
        _set_role(club, user, Role.MEMBER)
        notify(
            [user],
            Topic.CLUB,
            about=f"club:{club.pk}",
            words=lambda: (_("You are now a member of %(club)s") % _names(club, user), ""),
            path=reverse("clubs:club", args=[club.pk]),
        )


def set_organiser(club: Club, user: User, organiser: bool) -> None:
    with locked_club(club):
        if role_of(club, user) in INSIDE:
            if not organiser:
                _check_not_last_organiser(club, user)
                _end_cards_issued_by(club, user)
            club.memberships.filter(user=user).update(role=Role.ORGANISER if organiser else Role.MEMBER)


def leave(club: Club, user: User) -> None:
    """Also takes back a request. It does not undo a removal."""
    with locked_club(club):
        if role_of(club, user) != Role.REMOVED:
            _check_not_last_organiser(club, user)
            _set_role(club, user, None)


def remove(club: Club, user: User) -> None:
    """An account that the club made and nobody has used is deleted, which frees a name that was mistyped."""
    with locked_club(club):
        _check_not_last_organiser(club, user)
        _set_role(club, user, Role.REMOVED)
        unused = SignInCard.objects.filter(club=club, user=user, uses=[], user__last_login=None).exists()
        if unused and not (user.has_usable_password() or user.is_staff or user.seats.exists()):
            user.anonymise()


def allow_back(club: Club, user: User) -> None:
    """One who could not use the link, having only the club's card, is a member again at once."""
    with locked_club(club):
        if role_of(club, user) == Role.REMOVED:
            has_card = SignInCard.objects.filter(club=club, user=user).exists()
            check_room(club, has_card)
            _set_role(club, user, Role.MEMBER if has_card else None)


def close(club: Club) -> None:
    withdraw(Topic.CLUB, about=f"club:{club.pk}")
    for asking in club.memberships.filter(role=Role.ASKING).select_related("user"):
        withdraw(Topic.CLUB, about=_request(club, asking.user))
    club.delete()


def hand_on(club: Club) -> None:
    """The last organiser is gone: the member of longest standing takes over, if possible one with their own sign-in."""
    with locked_club(club):
        if organisers(club).exists():
            return
        by_card = Exists(SignInCard.objects.filter(user=OuterRef("user")))
        heir = club.memberships.filter(role=Role.MEMBER, user__is_active=True).order_by(by_card, "since", "pk").first()
        if heir:
            club.memberships.filter(pk=heir.pk).update(role=Role.ORGANISER)
            notify(
                [heir.user],
                Topic.CLUB,
                about=f"club:{club.pk}",
                words=lambda: (_("You are now an organiser of %(club)s") % _names(club, heir.user), ""),
                path=reverse("clubs:club", args=[club.pk]),
            )
        elif not club.memberships.filter(role__in=INSIDE).exists():
            close(club)


def check_room(club: Club, newcomers: int) -> None:
    if members(club).count() + newcomers > MOST_MEMBERS:
        raise Refused(_("A club can have at most %(limit)d members.") % {"limit": MOST_MEMBERS})


def _check_welcome(club: Club, user: User) -> None:
    """The same words for a removal as for a block, of which nobody is told."""
    if role_of(club, user) == Role.REMOVED or blocked_by_any(user, organisers(club)):
        raise Refused(_("You cannot join this club."))


def _check_not_last_organiser(club: Club, user: User) -> None:
    if list(organisers(club)[:2]) == [user]:
        raise Refused(_("A club needs an organiser. Make someone else one first, or close the club."))


def _set_role(club: Club, user: User, role: Role | None) -> None:
    if role:
        club.memberships.update_or_create(user=user, defaults={"role": role, "since": timezone.now()})
    else:
        club.memberships.filter(user=user).delete()
    withdraw(Topic.CLUB, about=_request(club, user))
    if role not in INSIDE:
        withdraw(Topic.CLUB, about=f"club:{club.pk}", users=[user])
        club.tables.remove(*club.tables.filter(host=user).only("pk"))
        SignInCard.objects.filter(club=club, user=user).update(digest="")
        _end_cards_issued_by(club, user)
        member_left.send(None, club=club, user=user)


def _end_cards_issued_by(club: Club, user: User) -> None:
    """A former organiser may have kept copies."""
    SignInCard.objects.filter(club=club, issued_by=user).update(digest="")


def _request(club: Club, user: User) -> str:
    return f"club:{club.pk}:asks:{user.pk}"


def _names(club: Club, user: User) -> dict[str, str]:
    return {"club": isolated(club.name), "name": isolated(user.display_name)}

"""Telling someone that they are invited."""

from accounts.models import User
from games.models import Match
from games.models.notices import Notice, Topic
from games.notices.queueing import store


def send_invitation(match: Match, *, sender: User, recipient: User, path: str) -> None:
    """Queue the notice. `path` is where on the site the invitation is taken up."""
    store(
        [Notice(user=recipient, match=match, topic=Topic.INVITATION, version=match.version, sender=sender, path=path)]
    )


def withdraw_invitation(match: Match, recipient: User) -> None:
    """The row stays to remember when it went out, so that inviting again and again sends no more."""
    Notice.objects.filter(user=recipient, match=match, topic=Topic.INVITATION).update(path="")

"""Stored sessions."""

from datetime import datetime
from functools import cache

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from canasta_site.foundation.prepared import Given, Prepared


class SessionStore(db.SessionStore):
    """Django's, with its one query prepared. The class's name is part of each session's signature."""

    def _get_session_from_db(self) -> Session | None:
        for session in _session().objects(key=self.session_key, now=timezone.now()):
            return session
        self._session_key = None
        return None


@cache
def _session() -> Prepared[Session]:
    return Prepared(Session.objects.filter(session_key=Given("key"), expire_date__gt=Given("now")))


def forget_expired(now: datetime) -> None:
    Session.objects.filter(expire_date__lt=now).delete()

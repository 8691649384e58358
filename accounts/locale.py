"""Each person's language and time zone."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from zoneinfo import available_timezones

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts.models import User

# Set by static/js/accounts/time_zone.js.
TIME_ZONE_COOKIE = "time_zone"


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"Factory", "localtime"})


def known_time_zone(name: str) -> str:
    return name if name and name in time_zones() else ""


def browser_time_zone(request: HttpRequest) -> str:
    return known_time_zone(request.COOKIES.get(TIME_ZONE_COOKIE, ""))


@contextmanager
def as_seen_by(user: User) -> Iterator[None]:
    """Write words and times for this user, outside any request of theirs."""
    with (
        translation.override(user.language or settings.LANGUAGE_CODE),
        timezone.override(known_time_zone(user.time_zone) or None),
    ):
        yield

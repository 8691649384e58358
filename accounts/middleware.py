"""Answering each request in its user's language and time zone."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation

from accounts.locale import browser_time_zone, known_time_zone

Handler = Callable[[HttpRequest], HttpResponse]


def preferences(get_response: Handler) -> Handler:
    """What an account has saved comes before what the browser says."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user, zone = request.user, browser_time_zone(request)
        if user.is_authenticated:
            if user.language:
                translation.activate(user.language)
                request.LANGUAGE_CODE = user.language
            if zone and not user.time_zone:
                user.time_zone = zone
                user.save(update_fields=["time_zone"])
            zone = known_time_zone(user.time_zone)
        with timezone.override(zone or None):
            return get_response(request)

    return middleware

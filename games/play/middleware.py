"""Lets a view leave a table that is missing, or not the visitor's to see, to the 404 page."""

from django.http import Http404, HttpRequest
from django.utils.deprecation import MiddlewareMixin

from games.play.errors import NoSuchMatch


class NoSuchMatchMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(exception, NoSuchMatch):
            raise Http404 from exception

"""Sockets of the API."""

from typing import Any

from django.urls import path

from games.api.stream import Stream

sockets: list[Any] = [path("api/v1/matches/<slug:match_id>/stream", Stream.as_asgi())]

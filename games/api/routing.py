"""Sockets of the API."""

from games.api.stream import Stream

sockets = [Stream.at("api/v1/matches/<slug:match_id>/stream")]

"""Sockets of the lobby."""

from games.lobby.consumers import RoomSocket

sockets = [RoomSocket.at("tables/<slug:match_id>/socket")]

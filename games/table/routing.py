"""The table's socket."""

from games.table.consumer import TableSocket

sockets = [TableSocket.at("match/<slug:match_id>/socket")]

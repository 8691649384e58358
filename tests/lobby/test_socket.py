"""The waiting room's socket, on a real server."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.lobby.quick import BOTS_OFFERED_AFTER
from games.play import seating
from tests.support.lobby import open_table, url
from tests.support.matches import reload

PATIENCE = 30


def hear(socket, wanted):
    while wanted not in (text := socket.recv(PATIENCE)):
        pass
    return text


def test_a_private_room_is_heard_only_with_a_seat_or_the_code(server, alice, bob):
    table = open_table(alice, bob, private=True)
    path = url("room", table) + "socket"
    with pytest.raises(InvalidStatus):
        server.socket(path + "?invitation=wrong")
    with server.socket(f"{path}?invitation={table.match.invitation}") as invited, server.socket(path, bob) as seated:
        assert table.match.secret not in hear(invited, table.match.commitment)
        seating.leave(table.match.id, bob)
        with pytest.raises(ConnectionClosed):
            hear(seated, "never")
        seating.cancel(table.match.id, alice)
        assert hear(invited, "reload") == "reload"


def test_bad_messages_are_refused_and_a_good_salt_is_shown(server, alice):
    table = open_table(alice, "open")
    path = url("room", table) + "socket"
    with server.socket(path, alice) as seated, server.socket(path) as onlooker:
        for message in ("[", '{"type": "start"}', '{"type": "salt", "salt": ["z"]}'):
            seated.send(message)
            assert json.loads(hear(seated, '"error"'))["error"]["code"] == "bad_format"
        onlooker.send('{"type": "salt", "salt": "bad"}')
        assert json.loads(hear(onlooker, '"error"'))["error"]["code"] == "not_seated"
        seated.send('{"type": "salt", "salt": "c0ffee"}')
        hear(onlooker, "c0ffee")
    assert reload(table).salts == ["c0ffee"]


@pytest.mark.parametrize("quick", [False, True])
def test_a_hidden_room_counts_as_away_except_at_a_live_quick_match(server, alice, quick):
    table = open_table(alice, "open", quick=quick)
    with server.socket(url("room", table) + "socket", alice) as socket:
        socket.send('{"type": "presence", "here": false}')
        socket.send('{"type": "ping"}')
        hear(socket, "pong")
        assert reload(table).seats[0].present is quick


def test_the_offer_of_bots_comes_by_itself(server, alice):
    nearly = timezone.now() - BOTS_OFFERED_AFTER + timedelta(seconds=0.5)
    table = open_table(alice, "open", quick=True, turn_seconds=86400, now=nearly)
    with server.socket(url("room", table) + "socket", alice) as socket:
        assert "Nobody else has come yet" in hear(socket, "Start with bots")

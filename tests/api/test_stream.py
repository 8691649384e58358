import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from accounts.tokens import create_token
from tests.support.matches import play, start_match
from tests.support.waiting import PATIENCE


def bearer(user):
    return {"Authorization": f"Bearer {create_token(user)}"}


def stream(server, table, headers):
    return server.socket(f"/api/v1/matches/{table.match.id}/stream", headers=headers, origin=None)


def next_of(socket):
    return json.loads(socket.recv(PATIENCE))


def test_the_stream_sends_the_match_on_connecting_and_after_a_change(server, alice, bob):
    table = start_match(alice, bob)
    with stream(server, table, bearer(bob)) as socket, server.http(headers=bearer(alice)) as http:
        first = next_of(socket)
        assert first["view"] == table.view(1)
        body = {"version": first["version"], "id": "1", "moves": [{"type": "draw"}]}
        http.post(f"/api/v1/matches/{first['id']}/moves", json=body).raise_for_status()
        second = next_of(socket)
        assert (second["version"], second["view"]["drawn"]) == (first["version"] + 1, [])


def test_a_change_whose_broadcast_never_came_is_caught_up_with(server, alice, bob):
    table = start_match(alice, bob)
    with stream(server, table, bearer(bob)) as socket:
        next_of(socket)
        play(table, alice, {"type": "resign"})
        assert next_of(socket)["winner"] == 1


def test_the_stream_turns_away_no_token_a_cookie_and_a_stranger(server, alice, bob, eve):
    table = start_match(alice, bob, private=True)
    path = f"/api/v1/matches/{table.match.id}/stream"
    for options in ({}, {"user": alice}, {"headers": bearer(eve)}):
        with pytest.raises(InvalidStatus, match="403"):
            server.socket(path, **options)


@pytest.mark.parametrize("junk", ["{", "[" * 5000, b"\0", '{"type": "dance"}'])
def test_junk_is_refused_and_the_socket_stays_open(server, alice, bob, junk):
    with stream(server, start_match(alice, bob), bearer(bob)) as socket:
        next_of(socket)
        for _ in range(2):
            socket.send(junk)
            assert next_of(socket)["error"]["code"] == "bad_format"


def test_revoking_the_token_closes_its_stream(server, alice, bob):
    with stream(server, start_match(alice, bob), bearer(bob)) as socket, server.http(bob) as http:
        next_of(socket)
        http.post(f"/accounts/tokens/{bob.tokens.get().pk}/revoke/")
        with pytest.raises(ConnectionClosed, match="4403"):
            next_of(socket)

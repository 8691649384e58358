import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from games.play import seating
from tests.support.matches import reload, start_match
from tests.support.server import PATIENCE
from tests.support.table_scenes import scene

DRAW = [{"type": "draw"}]


def path(table):
    return f"/match/{table.match.id}/socket"


def reply_to(socket, message):
    """The code of the reply, which is empty for a request that was accepted, and its markup."""
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    while 'id="reply"' not in (text := socket.recv(PATIENCE)):
        pass
    return re.search(r'data-code="(\w*)"', text)[1], text


def moves(table, played, request_id="a"):
    return {"type": "moves", "version": table.match.version, "id": request_id, "moves": played}


def test_a_move_applies_once_and_a_stale_one_not_at_all(server, alice, bob):
    table = start_match(alice, bob)
    with server.socket(path(table), alice) as socket:
        assert 'id="dealt"' in socket.recv(PATIENCE)
        assert reply_to(socket, moves(table, DRAW))[0] == ""
        assert reply_to(socket, moves(table, DRAW))[0] == ""
        assert reply_to(socket, moves(table, DRAW, "b"))[0] == "stale_version"
    assert reload(table).match.version == table.match.version + 1


def test_the_reply_to_a_move_comes_in_one_message_with_its_table(server, alice, bob):
    table = start_match(alice, bob)
    with server.socket(path(table), alice) as socket:
        assert f'"version":{table.match.version + 1},' in reply_to(socket, moves(table, DRAW))[1]


def test_malformed_messages_are_refused_and_leave_all_as_it_was(server, alice, bob):
    table = start_match(alice, bob)
    malformed = [
        "",
        "[]",
        b"\x00",
        {"type": ["moves"]},
        {"type": "presence", "here": "perhaps"},
        {"type": "standing_yes"},
        {"type": "propose", "proposal": {}},
        {"type": "propose", "proposal": "pace", "seconds": 10**30},
        {"type": "salt", "salt": 7},
        {"type": "go_out", "melds": {"K": "KS"}},
        {"type": "explain", "melds": {"K": [7]}},
        moves(table, [{"type": "meld", "melds": []}]) | {"careful": True},
        moves(table, {"type": "draw"}),
        moves(table, [{"type": "timeout"}]),
        moves(table, [{"type": "discard", "card": "<b>\ud800"}], '"><b>'),
        moves(table, DRAW, "\ud800"),
    ]
    with server.socket(path(table), alice) as socket:
        for message in malformed:
            code, reply = reply_to(socket, message)
            assert code == "bad_format", message
            assert "<b>" not in reply
        assert reload(table).match.version == table.match.version
        assert reply_to(socket, moves(table, DRAW))[0] == ""


def test_only_the_seated_user_moves_a_seat(server, alice, bob, carol):
    table = start_match(alice, bob)
    for user, code in ((bob, "not_your_turn"), (carol, "not_seated"), (None, "not_seated")):
        with server.socket(path(table), user) as socket:
            assert ('id="dealt"' in socket.recv(PATIENCE)) == (user is bob)
            assert reply_to(socket, moves(table, DRAW))[0] == code
            assert reply_to(socket, {"type": "go_out", "version": table.match.version, "id": "b"})[0] == code


def test_there_is_no_socket_to_a_private_table_or_one_that_has_not_started(server, alice, bob):
    private, waiting = start_match(alice, "normal", private=True), seating.open_table(bob, ["me"] + ["open"] * 3)
    for table in (private, waiting):
        with pytest.raises(InvalidStatus):
            server.socket(path(table), bob)


def test_a_heartbeat_that_is_behind_brings_the_whole_table(server, alice, bob):
    table = start_match(alice, bob)
    with server.socket(path(table)) as socket:
        revision = int(re.search(r'"revision":(\d+)', socket.recv(PATIENCE))[1])
        socket.send(json.dumps({"type": "ping", "revision": revision}))
        assert socket.recv(PATIENCE) == "pong"
        socket.send(json.dumps({"type": "ping", "revision": revision - 1}))
        assert 'id="meld-0-K"' in socket.recv(PATIENCE)


def test_going_out_without_a_yes_offers_to_ask(server, alice, bob):
    table = scene(alice, "normal", bob, "normal", holds="KC", ours="KS KS KH KH KD KD KC")
    out = [{"type": "meld", "melds": {"K": ["KC"]}}, {"type": "discard", "card": "7S"}]
    with server.socket(path(table), alice) as socket:
        reply_to(socket, moves(table, DRAW))
        code, reply = reply_to(socket, moves(reload(table), out, "b"))
    assert code == "needs_permission"
    assert 'id="ask-partner"' in reply


def test_a_page_that_has_slept_is_told_the_time_and_no_more(server, alice, bob):
    with server.socket(path(start_match(alice, bob))) as socket:
        revision = int(re.search(r'"revision":(\d+)', socket.recv(PATIENCE))[1])
        socket.send(json.dumps({"type": "ping", "revision": revision, "clock": True}))
        assert re.findall(r' id="([\w-]+)"', socket.recv(PATIENCE)) == ["state"]

"""Faults under matches in play. FAULTS=100 runs that many, where by default each kind comes once."""

import asyncio
import json
import os
import random
from contextlib import contextmanager
from datetime import timedelta
from itertools import count, cycle, islice

import pytest
from django.db import connection
from django.utils import timezone

from benchmarks.players import REPLY, deal_a_table, move_request
from games.models import Heartbeat, Status
from tests.faults.crowd import Crowd, check
from tests.support.matches import change, reload
from tests.support.waiting import wait_until

_names = count()


def new_table(**options):
    return deal_a_table(f"table{next(_names)}", **options)


@contextmanager
def a_clock_that_would_run_out(crowd):
    """Gives a function that waits until a dawdler's time would have been up. They must not lose for it."""
    table = new_table()
    party = crowd.seat(table)
    deadline = change(table, deadline=timezone.now() + timedelta(seconds=2)).match.deadline
    yield lambda: wait_until(lambda: timezone.now() > deadline)
    connection.close()
    wait_until(lambda: Heartbeat.objects.get().at > deadline + timedelta(seconds=1), "the servers to look at clocks")
    assert check(party).match.status == Status.PLAYING
    crowd.run(party.leave())


def one_server_is_killed(crowd, chance, **services):
    server = chance.choice(crowd.servers)
    server.kill()
    server.start()


def every_server_is_killed(crowd, **rest):
    with a_clock_that_would_run_out(crowd) as outlast_the_clock:
        for server in crowd.servers:
            server.kill()
        outlast_the_clock()
        for server in [server.launch() for server in crowd.servers]:
            server.start()


def redis_is_restarted(crowd, redis, **rest):
    redis.stop()
    crowd.see_progress()
    redis.start()


def postgres_is_restarted(crowd, postgres, chance, **rest):
    with a_clock_that_would_run_out(crowd) as outlast_the_clock:
        chance.choice([postgres.stop, postgres.crash])()
        outlast_the_clock()
        postgres.start()


def a_client_stops_reading(crowd, **rest):
    party = crowd.seat(new_table())
    transport = party.screens[3].socket.transport

    async def play_without_seat_3():
        transport.pause_reading()
        version = party.version
        while (step := party.script.at(version))[0] != 3:
            await party.send(version, step)
            version += 1
            while any(party.screens[seat].version < version for seat in range(3)):
                party.news.clear()
                await party.news.wait()
        assert party.version < version
        transport.resume_reading()

    crowd.run(play_without_seat_3())
    check(party)
    crowd.run(party.leave())


def one_move_is_sent_to_both_servers(crowd, chance, **rest):
    table = new_table()
    party = crowd.seat(table)
    seat, move = party.script.at(party.version)
    request = move_request(party.version, move)
    twin = request | {"id": chance.choice([request["id"], "another"])}

    async def answer(socket, message):
        await socket.send(json.dumps(message))
        async for text in socket:
            if reply := REPLY.search(text):
                return reply[2]
        raise AssertionError("The socket closed.")

    async def send_both():
        screen = party.screens[seat]
        async with screen.connect(crowd.urls[0]) as one, screen.connect(crowd.urls[1]) as other:
            await asyncio.gather(one.recv(), other.recv())
            return await asyncio.gather(answer(one, request), answer(other, twin))

    assert sorted(crowd.run(send_both())) == ["", "" if twin == request else "stale_version"]
    assert check(party).match.version == table.match.version + 1
    crowd.run(party.leave())


def a_timeout_races_a_move(crowd, chance, **rest):
    table = new_table()
    party = crowd.seat(table)
    while party.script.at(party.version)[1]["type"] != "discard":
        crowd.run(party.move())
    version = party.version
    # The servers look at the clocks once a second, so by then both have planned to wake for this one.
    deadline = change(table, deadline=timezone.now() + timedelta(seconds=1.5)).match.deadline

    async def discard_at_the_last_moment():
        await asyncio.sleep((deadline - timezone.now()).total_seconds() + chance.uniform(-0.005, 0.01))
        await party.move()

    crowd.run(discard_at_the_last_moment())
    wait_until(lambda: f"move-{version}" in party.acknowledged or party.refusals, "an answer")
    match = check(party).match
    last = match.moves.get(version__gt=version).body["type"]
    assert (last, match.status) == (("timeout", "finished") if party.refusals else ("discard", "playing"))
    assert reload(table).match.version == version + 1
    crowd.run(party.leave())


KINDS = [
    one_server_is_killed,
    redis_is_restarted,
    postgres_is_restarted,
    a_client_stops_reading,
    one_move_is_sent_to_both_servers,
    a_timeout_races_a_move,
    every_server_is_killed,
]
FAULTS = int(os.environ.get("FAULTS", len(KINDS)))


@pytest.mark.postgres
@pytest.mark.timeout(60 * FAULTS)
def test_no_fault_loses_a_move_a_screen_or_a_clock(serve, postgres, redis):
    env = {"CANASTA_BOT_DELAY": "0.1"}
    crowd = Crowd([server.start() for server in [serve(env, wait=False), serve(env, wait=False)]])
    chance = random.Random(1)
    try:
        for number, fault in enumerate(islice(cycle(KINDS), FAULTS), 1):
            with crowd.playing():
                fault(crowd, chance=chance, postgres=postgres, redis=redis)
            acknowledged = sum(len(party.acknowledged) for party in crowd.seated)
            print(f"{number}. {fault.__name__}: all holds, {acknowledged} requests acknowledged")
    finally:
        crowd.close()

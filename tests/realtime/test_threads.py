"""The way from the event loop to the database's threads and back."""

import asyncio
import threading

from canasta_site.foundation import lanes
from games.realtime import presence
from games.realtime.threads import ahead_of_the_queue, hand_to, in_database
from tests.support.waiting import PATIENCE


async def test_the_heartbeat_does_not_wait_behind_a_rush_of_moves(monkeypatch):
    monkeypatch.setattr(lanes, "MOVES", lane := lanes.Lane("moves", 1, lock_wait=1, statement_limit=1))
    done, gate = [], threading.Event()

    def move(number):
        gate.wait(PATIENCE)
        done.append(number)

    rush = [asyncio.create_task(in_database(move, number)) for number in range(100)]
    beat = asyncio.create_task(ahead_of_the_queue(lambda: done.append("beat")))
    await asyncio.sleep(0)
    assert lane.jobs == 101
    gate.set()
    await asyncio.gather(*rush, beat)
    lane.finish()
    assert done == [*range(lanes.LONGEST_QUEUE), "beat", *range(lanes.LONGEST_QUEUE, 100)]


async def test_presence_is_stored_again_a_few_tables_at_a_time(monkeypatch):
    monkeypatch.setattr(presence, "_pages", dict.fromkeys(range(100)))
    queued = {}
    monkeypatch.setattr(presence, "record", lambda match_id: queued.update({match_id: lanes.MOVES.jobs}))
    await presence.store_again(everything=True)
    assert len(queued) == 100
    assert max(queued.values()) <= presence.STORED_AT_ONCE


async def test_what_a_job_hands_to_the_loop_has_run_there_when_the_job_returns():
    loop, threads = asyncio.get_running_loop(), []
    await in_database(hand_to, loop, lambda: threads.append(threading.current_thread()))
    assert threads == [threading.current_thread()]

"""Matches in play on two real servers, for a test to put faults under."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from django.db import connection

from benchmarks.players import Party, deal_a_table, skip_ahead
from games.models import Status
from games.play import loading, records
from games.rules.snapshot import dump_game
from tests.support.waiting import PATIENCE, wait_until

# People's pace, and their patience before they try a move again.
THINKING, REPEAT_AFTER = 0.1, 1


class Crowd:
    def __init__(self, servers):
        self.servers = servers
        self.urls = [server.url for server in servers]
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever)
        self.thread.start()
        self.seated = []
        # Each is near the end of a hand or well into it, so that deals and scoring meet faults too.
        tables = [
            skip_ahead(deal_a_table(f"crowd{number}", people), moves=20 * number)
            for number, people in enumerate([4, 4, 2, 1])
        ]
        self.parties = [self.seat(table) for table in tables]

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(PATIENCE)

    def seat(self, table):
        party = Party(table, self.urls)
        self.seated.append(party)
        self.run(party.arrive())
        return party

    def close(self):
        for party in self.seated:
            self.run(party.leave())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    @contextmanager
    def playing(self):
        """The matches go on before, during and after the block. Then all that must hold is checked."""
        games = [asyncio.run_coroutine_threadsafe(keep_playing(party), self.loop) for party in self.parties]
        try:
            self.see_progress()
            yield
            connection.close()
            self.see_progress()
        finally:
            for game in games:
                game.cancel()
        for party in self.parties:
            assert check(party).match.status == Status.PLAYING

    def see_progress(self):
        goals = [party.version + 3 for party in self.parties]
        for party, goal in zip(self.parties, goals, strict=True):
            self.run(party.reach(goal))


async def keep_playing(party):
    while True:
        await asyncio.sleep(THINKING)
        with suppress(TimeoutError):
            async with asyncio.timeout(REPEAT_AFTER):
                await party.move()


def check(party):
    """Every screen catches up, each acknowledged move is stored once, and the rows replay to the snapshot."""

    def settled():
        table = loading.load(party.match_id)
        shown = party.version == table.match.version and all(screen.socket for screen in party.screens.values())
        acknowledged = {name for name in party.acknowledged.copy() if name.startswith("move")}
        moves, replayed = list(table.match.moves.all()), records.replayed(table.match)
        unchanged = loading.load(party.match_id).match.version == table.match.version
        return shown and unchanged and (table, acknowledged, moves, replayed)

    table, acknowledged, moves, replayed = wait_until(settled, "every screen to catch up")
    requests = [move.request_id for move in moves if move.request_id]
    assert len(requests) == len(set(requests))
    assert acknowledged <= set(requests)
    for move in moves:
        if move.version > party.script.start and move.body["type"] != "timeout":
            assert (move.seat, move.body) == party.script.at(move.version - 1)
    assert dump_game(replayed) == dump_game(table.game)
    assert set(party.refusals) <= {"unavailable", "stale_version"}
    return table

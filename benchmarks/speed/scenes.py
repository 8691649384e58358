"""The things that are measured. Each starts a server of its own."""

import asyncio
import gc
import math
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random

from django.db import connection, transaction
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.players import Party, deal_a_table, skip_ahead
from benchmarks.speed.load import Result, measure, memory_of
from games.models import Match
from tests.support.machine import ROOT, free_port
from tests.support.server import Server

MOVES_A_SECOND = 100
WARMING_UP = 5  # Seconds.
MOVES_A_HAND = 100
# The in-memory layer scans every group on each send, so more groups would flatter us.
FLOOR_GROUPS = 10

_names = count()


@dataclass(frozen=True)
class Bench:
    env: dict[str, str]
    services: Sequence[int]
    seconds: int
    workers: int

    async def floor(self) -> Result:
        port = free_port()
        command = [sys.executable, "-m", "daphne", "-v0", "-p", str(port), "benchmarks.speed.floor:application"]
        with subprocess.Popen(command, cwd=ROOT) as daphne:
            try:
                async with AsyncExitStack() as stack:
                    groups = [
                        [await stack.enter_async_context(await _floor_socket(port, group)) for _ in range(4)]
                        for group in range(FLOOR_GROUPS)
                    ]
                    tables, every = [partial(_broadcast, group) for group in groups], FLOOR_GROUPS / MOVES_A_SECOND
                    await measure(tables, every, 20, daphne.pid, ())
                    return await measure(tables, every, int(self.seconds / every), daphne.pid, self.services)
            finally:
                daphne.kill()

    async def steady(self, tables: int, every: float, hand: int = 0) -> tuple[Result, float]:
        """Also gives the kilobytes of memory for each socket, its share of the table's included."""
        async with self._playing(tables, hand) as (server, parties, idle):
            moves = [party.move for party in parties]
            await measure(moves, every, max(1, int(min(WARMING_UP, self.seconds) / every)), server, ())
            result = await measure(moves, every, int(self.seconds / every), server, self.services)
            return result, 1024 * (memory_of(server) - idle) / (4 * tables)

    async def soak(self, tables: int, every: float, minutes: float) -> AsyncIterator[tuple[Result, float]]:
        """Each minute's figures, and the server's megabytes at its end."""
        async with self._playing(tables, 1) as (server, parties, _):
            for _ in range(math.ceil(minutes)):
                moves = [party.move for party in parties]
                result = await measure(moves, every, int(60 * min(1, minutes) / every), server, self.services)
                yield result, memory_of(server)

    @asynccontextmanager
    async def _playing(self, tables: int, hand: int) -> AsyncIterator[tuple[int, list[Party], float]]:
        server = Server(self.env, workers=self.workers)
        parties = await asyncio.to_thread(_seat_parties, tables, hand, server.url)
        with server:
            idle = memory_of(server.pid)
            for party in parties:
                await party.arrive()
            # A pause of this process would be counted against the server.
            gc.collect()
            gc.freeze()
            yield server.pid, parties, idle
            faults = sum(len(party.refusals) + party.disconnections for party in parties)
            if faults or "ERROR" in server.log:
                raise RuntimeError(f"There were {faults} refusals and disconnections.\n{server.log}")
        await asyncio.gather(*(party.leave() for party in parties))


def _seat_parties(tables: int, hand: int, url: str) -> list[Party]:
    """No two tables have the same cards or names, and they are spread over the whole length of a hand."""
    chance = Random(tables)
    with transaction.atomic():
        Match.objects.update(due_at=None)  # Those of an earlier scene.
        dealt = [deal_a_table(f"player{next(_names)}", turn_seconds=3000) for _ in range(tables)]
        parties = [Party(skip_ahead(table, hand, chance.randrange(MOVES_A_HAND)), [url]) for table in dealt]
    connection.close()
    return parties


async def _floor_socket(port: int, group: int) -> ClientConnection:
    async with asyncio.timeout(30):
        while True:
            try:
                return await connect(f"ws://127.0.0.1:{port}/group{group}", proxy=None, ping_interval=None)
            except OSError:
                await asyncio.sleep(0.1)


async def _broadcast(sockets: list[ClientConnection]) -> float:
    began = time.perf_counter()
    await sockets[0].send('{"type": "draw"}')
    for socket in sockets:
        await socket.recv()
    return time.perf_counter() - began

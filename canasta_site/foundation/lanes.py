"""The threads of a server process. Each kind of work has its own, so that no kind can use up another's.

A thread runs its job to the end and then gives up its connection, whatever has become of the client. The time limits
hold only in these threads: a command may wait, and work, for as long as it needs.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from django.conf import settings
from django.db import OperationalError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

T = TypeVar("T")

# Seconds after which a request that has no answer is refused.
ANSWER_WITHIN = 8
# Seconds after which PostgreSQL ends a transaction whose process has stopped, and frees its locks.
IDLE_TRANSACTION_LIMIT = 5
# The jobs that urgent work may find ahead of it.
LONGEST_QUEUE = 16

_this_thread = threading.local()


class Unanswered(OperationalError):
    """The work was not done in time. If it had begun, it may yet be done."""


@dataclass(eq=False)
class Lane:
    name: str
    threads: int
    lock_wait: float
    statement_limit: float
    # Each thread keeps a connection of its own, outside the pool.
    reserved: bool = False

    def __post_init__(self) -> None:
        self.jobs = 0
        self._places = asyncio.Semaphore(LONGEST_QUEUE)
        self._executor = self._new_executor()

    async def run(self, work: Callable[[], T], *, begin_within: float | None = None) -> T:
        """Work that is cancelled before it has begun is dropped."""
        job = self._executor.submit(work)
        result = asyncio.wrap_future(job)
        self.jobs += 1
        try:
            if begin_within is not None:
                await asyncio.wait([result], timeout=begin_within)
                if job.cancel():
                    raise TimeoutError
            return await result
        finally:
            self.jobs -= 1
            result.cancel()

    async def run_in_turn(self, work: Callable[[], T]) -> T:
        """In a rush it waits outside the threads' own queue, so what is given to `run` goes ahead of it."""
        self.jobs += 1
        try:
            await self._places.acquire()
        finally:
            self.jobs -= 1
        try:
            return await self.run(work)
        finally:
            self._places.release()

    def finish(self) -> None:
        """Waits for the work in hand and lets the threads go. They start again when next needed."""
        old, self._executor = self._executor, self._new_executor()
        old.shutdown()

    def _new_executor(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(self.threads, self.name, setattr, (_this_thread, "lane", self))


# SQLite has one writer at a time, and a second thread would only sleep on its lock.
_WRITERS = 1 if "sqlite" in settings.DATABASES["default"]["ENGINE"] else 3

# Sockets and due work. They wait for a lock on the event loop, between tries, where waiting holds up nobody.
MOVES = Lane("moves", _WRITERS, lock_wait=0.05, statement_limit=4, reserved=True)
API_MOVES = Lane("api_moves", 3, lock_wait=2, statement_limit=4, reserved=True)
PAGES = Lane("pages", 6, lock_wait=4, statement_limit=6)
HINTS = Lane("hints", 3, lock_wait=4, statement_limit=6)
DOWNLOADS = Lane("downloads", 2, lock_wait=4, statement_limit=60)
FILES = Lane("files", 2, lock_wait=4, statement_limit=6)
MONITORING = Lane("monitoring", 2, lock_wait=2, statement_limit=3)
CHORES = Lane("chores", 12, lock_wait=5, statement_limit=60)
LANES = [MOVES, API_MOVES, PAGES, HINTS, DOWNLOADS, FILES, MONITORING, CHORES]


def current() -> Lane | None:
    return getattr(_this_thread, "lane", None)


def met_a_lock(error: Exception) -> bool:
    """Whether the database is well, and only gave up waiting for a lock."""
    cause = error.__cause__
    on_postgresql = getattr(cause, "sqlstate", None) in ("55P03", "40P01")
    return on_postgresql or getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")


@receiver(connection_created)
def _limit_the_wait_for_sqlite(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if connection.vendor == "sqlite" and (lane := current()):
        connection.connection.execute(f"PRAGMA busy_timeout = {lane.lock_wait * 1000:.0f}")

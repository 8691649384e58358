"""How sockets and the loop use the database.

Their threads keep their connections, where `database_sync_to_async` would open and close one around every move.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

from canasta_site.foundation import lanes

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# Seconds between tries while a lock is held. With the tries themselves they come to less than `ANSWER_WITHIN`.
PAUSES = (0.01, 0.05, 0.1, 0.2, 0.4, *[0.5] * 10)

# How often a connection has been found broken. A retry hides a short outage from its caller, but not from this.
breakages = 0
_left_for_the_loop: deque[Callable[[], None]] = deque()


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The function must be safe to repeat: it is tried again if it meets a lock or a broken connection."""
    return await _patiently(lanes.MOVES.run_in_turn, partial(function, *args, **kwargs))


async def ahead_of_the_queue(function: Callable[[], T]) -> T:
    """As `in_database`, for the heartbeat. Were it late, a rush would count as an outage and make yet more work."""
    return await _patiently(lanes.MOVES.run, function)


async def _patiently(run: Callable[[Callable[[], T]], Awaitable[T]], function: Callable[[], T]) -> T:
    work = partial(_run, function)
    try:
        async with asyncio.timeout(lanes.ANSWER_WITHIN):
            for pause in PAUSES:
                try:
                    return await run(work)
                except OperationalError as error:
                    if not lanes.met_a_lock(error):
                        raise
                await asyncio.sleep(pause)
            return await run(work)
    except TimeoutError:
        raise lanes.Unanswered(f"It gave no answer in {lanes.ANSWER_WITHIN} s.") from None
    finally:
        _run_what_was_left()


def hand_to(loop: asyncio.AbstractEventLoop, callback: Callable[[], None]) -> None:
    """From any thread. One of ours is about to wake the loop anyway, and need not wake it twice."""
    if lanes.current() is lanes.MOVES:
        _left_for_the_loop.append(callback)
    else:
        loop.call_soon_threadsafe(callback)


def _run_what_was_left() -> None:
    while _left_for_the_loop:
        try:
            _left_for_the_loop.popleft()()
        except Exception:  # It may be another job's.
            logger.exception("A change could not be passed on")


def _run(work: Callable[[], T]) -> T:
    try:
        return _try(work)
    except (InterfaceError, OperationalError) as error:
        if lanes.met_a_lock(error):
            raise
        return _try(work)


def _try(work: Callable[[], T]) -> T:
    global breakages
    try:
        return work()
    except (InterfaceError, OperationalError) as error:
        if not lanes.met_a_lock(error):
            breakages += 1
            connection.close()
        raise

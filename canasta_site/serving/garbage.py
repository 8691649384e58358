"""Collecting garbage without stalling the tables.

Python collects when its objects have grown by some number. A move frees as many as it makes, so that comes seldom, and
by then every table's state is new and has to be walked: a third of a second at 1,000 tables. So the new objects are
walked by the clock, as often as keeps each walk short.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Sized

# Seconds.
PAUSE = 0.02
SOONEST, LATEST = 0.1, 4.0
LOOK_AT_MEMORY_EVERY = 10
# Cycles that were still in use at their first walk, such as a socket's, wait until memory has grown by this factor.
GROWTH = 1.5
# What a connection in play holds, in Python's blocks. That growth is no garbage, and no reason to stall a full site.
BLOCKS_A_CONNECTION = 700


def collect_by_the_clock(loop: asyncio.AbstractEventLoop, connections: Sized = ()) -> None:
    gc.disable()
    gc.freeze()  # What is there at the start stays.
    _collect_the_new(loop, SOONEST)
    _collect_the_old(loop, connections, sys.getallocatedblocks())


def _collect_the_new(loop: asyncio.AbstractEventLoop, interval: float) -> None:
    began = time.thread_time()
    gc.collect(0)
    took = max(time.thread_time() - began, PAUSE / 1.5)
    interval = min(max(interval * PAUSE / took, SOONEST), LATEST)
    loop.call_later(interval, _collect_the_new, loop, interval)


def _collect_the_old(loop: asyncio.AbstractEventLoop, connections: Sized, at_rest: int) -> None:
    """`at_rest` is the most blocks that the process has been seen to need besides its connections'."""
    in_play = BLOCKS_A_CONNECTION * len(connections)
    if sys.getallocatedblocks() > GROWTH * (at_rest + in_play):
        gc.collect()
        at_rest = max(at_rest, sys.getallocatedblocks() - in_play)
    loop.call_later(LOOK_AT_MEMORY_EVERY, _collect_the_old, loop, connections, at_rest)

"""The server's own timing of garbage collection."""

import gc
import sys
import weakref
from types import SimpleNamespace

import pytest

from canasta_site.serving import garbage

pytestmark = pytest.mark.once


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def connections():
    return []


@pytest.fixture
def tick(connections):
    """Runs what is waiting on an imitation of the event loop."""
    waiting = []

    def run():
        for call, *arguments in [waiting.pop() for _ in list(waiting)]:
            call(*arguments)

    garbage.collect_by_the_clock(SimpleNamespace(call_later=lambda _delay, *call: waiting.append(call)), connections)
    yield run
    gc.unfreeze()
    gc.enable()


def test_new_garbage_goes_at_the_next_tick(tick):
    for _ in range(2):
        dropped = weakref.ref(Cycle())
        assert dropped()
        tick()
        assert not dropped()


def test_what_outlived_a_tick_goes_once_memory_has_grown_by_more_than_connections_need(tick, connections, monkeypatch):
    kept = Cycle()
    dropped = weakref.ref(kept)
    tick()
    del kept
    tick()
    assert dropped()
    grown = 2 * sys.getallocatedblocks()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: grown)
    connections += range(grown // 2 // garbage.BLOCKS_A_CONNECTION)
    tick()
    assert dropped()
    connections.clear()
    tick()
    assert not dropped()

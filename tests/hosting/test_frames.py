"""The frames that the server writes itself, read by an outside client's parser."""

import socket

import pytest
from twisted.internet import tcp
from twisted.internet.testing import MemoryReactor
from websockets.protocol import Protocol, Side

from canasta_site.serving.worker import SiteProtocol

pytestmark = pytest.mark.once


def test_messages_of_any_size_arrive_whole_and_in_order_at_a_slow_reader():
    texts = [bytes([65 + size % 26]) * size for size in (0, 125, 126, 65_535, 65_536, 900_000, 7)]
    ours, theirs = socket.socketpair()
    with ours, theirs:
        server, reader, frames = SiteProtocol(), Protocol(Side.CLIENT, max_size=None), []
        server.state, server.transport = server.STATE_OPEN, tcp.Connection(ours, server, MemoryReactor())
        server.transport.connected = True
        for text in texts:
            server.sendMessage(text)
        while len(frames) < len(texts):
            reader.receive_data(theirs.recv(50_000))
            frames += reader.events_received()
            server.transport.doWrite()
    assert [frame.data for frame in frames] == texts

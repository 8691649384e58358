"""One Daphne process, serving on sockets that are already listening."""

import asyncio
import logging
import math
import os
import socket
import struct
import sys
import threading
from collections.abc import Callable
from typing import Any

from channels.routing import get_default_application
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.urls import reverse
from twisted.internet import defer

from canasta_site.foundation import limits
from canasta_site.logs import route_of
from canasta_site.serving.bodies import BoundedFactory
from canasta_site.serving.garbage import collect_by_the_clock

logger = logging.getLogger(__name__)

SERVICE_RESTART = 1012
GRACE_SECONDS = 5
# After this long the process ends, even if a thread is still waiting for the database or a mail server.
STOP_SECONDS = 9


class SiteProtocol(WebSocketProtocol):  # type: ignore[misc]
    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        """As Daphne's, with the time of arrival."""
        if not self.muted:
            content = {"bytes": payload} if isBinary else {"text": payload.decode()}
            self.application_queue.put_nowait({"type": "websocket.receive", "arrived": twisted_loop.time(), **content})

    def dataReceived(self, data: bytes) -> None:
        """Autobahn would first colour a line for its log."""
        self._dataReceived(data)

    def sendData(self, data: bytes, *_: object) -> None:
        """Autobahn would colour a line for its log, and Twisted wait for a turn of the loop before it writes."""
        transport = self.transport
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen or transport._writeDisconnected):
            sent = transport.writeSomeData(data)
            data = data[sent:] if isinstance(sent, int) else data  # Twisted meets an error again, and deals with it.
        if data:
            transport.write(data)

    def check_timeouts(self) -> None:
        """Daphne asks every socket every two seconds, while all of them wait."""
        if self.state != self.STATE_OPEN:
            super().check_timeouts()

    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:
        """As one frame. Autobahn would hold it to the limit for what we receive, and a whole table is larger."""
        if self.state == self.STATE_OPEN:
            kind, size = 0x82 if isBinary else 0x81, len(payload)
            layout, mark = ("!BB", ()) if size < 126 else ("!BBH", (126,)) if size < 2**16 else ("!BBQ", (127,))
            self.sendData(struct.pack(layout, kind, *mark, size) + payload)


class WebServer(Server):  # type: ignore[misc]
    def __init__(self, listeners: list[socket.socket], ready: Callable[[], None]) -> None:
        super().__init__(
            get_default_application(),
            endpoints=["adopted"],
            ready_callable=self.adopt,
            action_logger=log_request if settings.ACCESS_LOG else None,
            request_buffer_size=limits.BODY_BYTES,
            websocket_timeout=-1,
            websocket_handshake_timeout=20,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_max_frame_size=limits.MESSAGE_BYTES,
            ping_interval=math.inf,
            server_name="canasta",
        )
        # Daphne's own endpoints take neither an IPv6 descriptor nor our request class.
        self.endpoints: list[str] = []
        self.adopted, self.ready = listeners, ready

    def adopt(self) -> None:
        from twisted.internet import reactor as installed  # Daphne has to choose the reactor before this import.

        reactor: Any = installed
        self.ws_factory.protocol = SiteProtocol
        # Autobahn's pings in place of Daphne's, which spare a client that goes on talking but has stopped reading.
        self.ws_factory.setProtocolOptions(
            autoPingInterval=limits.PING_SECONDS,
            autoPingTimeout=limits.PONG_SECONDS,
            autoPingRestartOnAnyTraffic=False,
            failByDrop=False,  # A client that breaks a limit is told which, by the close code.
        )
        self.ports = []
        for listener in self.adopted:
            listener.setblocking(False)
            self.ports.append(reactor.adoptStreamPort(listener.fileno(), listener.family, BoundedFactory(self)))
            listener.close()
        reverse("healthz")  # Imports every view now, and not during somebody's first request.
        # A database thread gives up the GIL at every statement, and by default would wait 5 ms to get it back.
        sys.setswitchinterval(0.0005)
        collect_by_the_clock(twisted_loop, self.connections)
        reactor.callLater(0, self.ready)

    def stop_at_end_of(self, pipe: int) -> None:
        """The supervisor holds the other end, which closes however it dies."""

        def stop() -> None:
            twisted_loop.remove_reader(pipe)
            self.stop()

        twisted_loop.add_reader(pipe, stop)

    def kill_all_applications(self) -> "defer.Deferred[None]":
        return defer.Deferred.fromFuture(twisted_loop.create_task(self.wind_down()))

    async def wind_down(self) -> None:
        """Send pages elsewhere, let requests and moves in hand finish, and only then stop."""
        from games.background import loop

        last_resort = threading.Timer(STOP_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()
        for port in self.ports:
            port.stopListening()
        for protocol in self.connections:
            if isinstance(protocol, WebSocketProtocol) and protocol.state == protocol.STATE_OPEN:
                protocol.sendCloseFrame(code=SERVICE_RESTART)
        running = [task for details in self.connections.values() if (task := details.get("application_instance"))]
        await asyncio.wait([*running, asyncio.ensure_future(loop.stop())], timeout=GRACE_SECONDS)
        for task in running:
            task.cancel()
        logger.info("Stopped.")


def log_request(protocol: str, action: str, details: dict[str, Any]) -> None:
    if protocol == "http":
        route, took = route_of(details["path"]), details["time_taken"] * 1000
        logger.info("%s %s %s %.0f ms", details["method"], route, details["status"], took)

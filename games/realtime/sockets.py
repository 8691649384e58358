"""What every WebSocket of the site has in common."""

import asyncio
import json
import logging
import random
from collections.abc import Coroutine
from contextlib import AbstractContextManager, nullcontext, suppress
from contextvars import copy_context
from typing import Any

from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.urls import path
from django.utils import translation

from canasta_site.foundation import lanes, limits, metrics
from games.play.errors import Malformed, Rejected, TooFast, Unavailable
from games.play.table import Visitor
from games.realtime.handshake import Handshake
from games.realtime.hub import hub
from games.realtime.messages import read_message
from games.realtime.relay import Message
from games.realtime.socket_cap import CapSockets
from games.realtime.threads import in_database
from games.rules.refusals import Refusal

logger = logging.getLogger(__name__)

# Close codes. After ACCESS_ENDED, connecting again with the same cookie or token will not help.
ACCESS_ENDED = 4403
TRY_AGAIN = 4503

# In case the broadcast of a sign-out or a ban is lost.
ACCESS_CHECK_SECONDS = 300


def user_topic(user_id: int) -> str:
    return f"user.{user_id}"


class Socket(AsyncWebsocketConsumer):
    """Checks the origin, knows the user, reads JSON within limits, and closes when the user's access ends."""

    handshake: Handshake
    user: Visitor
    language: str

    def __init__(self) -> None:
        super().__init__()
        self._allowance = limits.MessageAllowance()
        self._arrived = 0.0
        self._topics: list[str] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._access_check: asyncio.TimerHandle | None = None

    @classmethod
    def at(cls, route: str) -> Any:
        """An entry for a part's list of sockets."""
        application: Any = cls.as_asgi()
        return path(route, application)

    async def admit(self) -> bool:
        """Whether to accept the connection. `user` is known by now."""
        return True

    async def opened(self) -> None:
        """The connection has been accepted."""

    async def handle(self, request: dict[str, Any]) -> None:
        """A message from the client. What this raises goes to `refuse`, and the socket stays open."""
        raise Malformed

    def handling(self, request: dict[str, Any]) -> AbstractContextManager[object]:
        """What `handle` runs within."""
        return nullcontext()

    async def refuse(self, error: Rejected | Refusal, request: dict[str, Any]) -> None:
        """`request` is empty if the message could not be read."""
        await self.send(json.dumps({"error": {"code": error.code, "message": str(error)}}))

    async def heard(self, topic: str, message: Message) -> None:
        """A message on a topic given to `listen`."""

    async def closed(self) -> None:
        """The connection has gone, or was never accepted."""

    def identify(self) -> Visitor | None:
        """Who is connecting, or None to turn them away. Runs in a database thread."""
        return self.handshake.signed_in_user() if self.handshake.is_from_our_own_page() else None

    def listen(self, topic: str) -> None:
        self._topics.append(topic)
        hub.listen(topic, self)

    def hear(self, topic: str, message: Message) -> None:
        self.spawn(self._check_access() if message.get("type") == "access" else self.heard(topic, message))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs beside the messages, until the socket closes. A failure closes it, so the client starts afresh."""
        task = asyncio.create_task(work, context=self._context.copy())
        self._tasks.add(task)
        task.add_done_callback(self._task_done)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send, self.handshake = scope, send, Handshake(scope)
        try:
            user = await in_database(self.identify)
        except (InterfaceError, OperationalError):
            user = None
        if user is None:
            await receive()
            await self.close()
            return
        self.user, self.language = user, self.handshake.language(user)
        # Once for this task and those that it spawns, and not around every push.
        translation.activate(self.language)
        self._context = copy_context()
        await CapSockets(self._serve)({**scope, "user": user}, receive, send)

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would give each socket a Redis subscription, and visit a thread for each message."""
        metrics.SOCKETS.inc()
        try:
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        finally:
            metrics.SOCKETS.dec()
            self._let_go()
            await self.closed()

    async def dispatch(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "websocket.connect":
                await self.connect()
            case "websocket.receive":
                self._arrived = message.get("arrived") or asyncio.get_running_loop().time()
                await self.receive(message.get("text"))
            case _:
                raise StopConsumer

    async def connect(self) -> None:
        try:
            admitted = await self.admit()
        except (InterfaceError, OperationalError):
            admitted = False
        if not admitted:
            await self.close()
            raise StopConsumer
        await self.accept()
        if self.user.pk is not None:
            self.listen(user_topic(self.user.pk))
            self._check_access_later()
        await self.opened()

    async def send(self, text_data: str) -> None:  # type: ignore[override]
        with suppress(Disconnected):  # The client has gone, and `runserver` has yet to say so.
            await self.base_send({"type": "websocket.send", "text": text_data, "bytes": None})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request: dict[str, Any] = {}
        try:
            allowed = self._allowance.spend()
            request = read_message(text_data)
            if not allowed:
                raise TooFast
            with self.handling(request):
                await self._handle_in_time(request)
        except (Rejected, Refusal) as error:
            await self.refuse(error, request)
        except Exception as error:
            if not isinstance(error, InterfaceError | OperationalError):
                logger.exception("A message to %s failed", type(self).__name__)
            await self.refuse(Unavailable(), request)

    async def _handle_in_time(self, request: dict[str, Any]) -> None:
        """The time counts from the message's arrival, so one that waited behind another is refused no later."""
        try:
            async with asyncio.timeout_at(self._arrived + lanes.ANSWER_WITHIN):
                await self.handle(request)
        except TimeoutError:
            raise lanes.Unanswered from None

    def _check_access_later(self) -> None:
        delay = ACCESS_CHECK_SECONDS * random.uniform(0.8, 1)
        if self._access_check:
            self._access_check.cancel()
        self._access_check = asyncio.get_running_loop().call_later(delay, lambda: self.spawn(self._check_access()))

    async def _check_access(self) -> None:
        user = await in_database(self.identify)
        if user is None or user.pk != self.user.pk:
            await self.end(ACCESS_ENDED)
        else:
            self._check_access_later()

    async def end(self, code: int) -> None:
        """Closes from our side. A client that ignores that and goes on sending is nobody."""
        self.user = AnonymousUser()
        await self.close(code)

    def _task_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            if not isinstance(error, InterfaceError | OperationalError):
                logger.error("%s failed", type(self).__name__, exc_info=error)
            closing = asyncio.create_task(self.close(TRY_AGAIN))
            self._tasks.add(closing)

    def _let_go(self) -> None:
        for topic in self._topics:
            hub.unlisten(topic, self)
        for task in self._tasks:
            task.cancel()
        if self._access_check:
            self._access_check.cancel()


class NoSocket(Socket):
    """Turns away a connection to a path that has no socket."""

    def identify(self) -> None:
        return None

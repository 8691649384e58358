"""What every WebSocket of the site has in common, and what those that watch a match add to that."""

import asyncio
import json
import logging
import random
from collections.abc import Coroutine
from typing import Any

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.urls import path
from django.utils import timezone, translation

from canasta_site import limits
from canasta_site.socket_cap import CapSockets
from games.models import Seat
from games.play import presence, schedule
from games.play.errors import Malformed, NoSuchMatch, Rejected, TooFast, Unavailable
from games.play.handshake import Handshake
from games.play.hub import hub
from games.play.messages import read_message
from games.play.relay import Message
from games.play.table import Table, Visitor
from games.play.threads import in_database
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

    async def refuse(self, error: Rejected | Refusal, request: dict[str, Any]) -> None:
        """`request` is empty if the message could not be read."""
        with translation.override(self.language):
            refusal = {"error": {"code": error.code, "message": str(error)}}
        await self.send(json.dumps(refusal))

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
        task = asyncio.create_task(work)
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
        await CapSockets(self._serve)({**scope, "user": user}, receive, send)

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would give each socket a Redis subscription, and visit a thread for each message."""
        try:
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        finally:
            self._let_go()
            await self.closed()

    async def dispatch(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "websocket.connect":
                await self.connect()
            case "websocket.receive":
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

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        request: dict[str, Any] = {}
        try:
            allowed = self._allowance.spend()
            request = read_message(text_data)
            if not allowed:
                raise TooFast
            await self.handle(request)
        except (Rejected, Refusal) as error:
            await self.refuse(error, request)
        except Exception as error:
            if not isinstance(error, InterfaceError | OperationalError):
                logger.exception("A message to %s failed", type(self).__name__)
            await self.refuse(Unavailable(), request)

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


class MatchSocket(Socket):
    """Watches the match in the route's `match_id`, and sends `render`'s text on connecting and after each change."""

    table: Table
    # Whether a player with this socket open is at the table, and so is not notified or paused for.
    counts_as_presence = True

    def __init__(self) -> None:
        super().__init__()
        self._shown: Table | None = None
        self._open = self._looking = False
        self._counted: int | None = None

    def render(self, table: Table) -> str | None:
        """Runs on the event loop in the viewer's language, so it makes no query. Changes may be skipped over."""
        raise NotImplementedError

    def may_see(self, table: Table) -> bool:
        """Asked on connecting and after each change."""
        return table.is_visible_to(self.user)

    @property
    def match_id(self) -> str:
        match_id: str = self.scope["url_route"]["kwargs"]["match_id"]
        return match_id

    @property
    def seat(self) -> Seat | None:
        return self.table.seat_of(self.user)

    async def admit(self) -> bool:
        try:
            self.table = await hub.watch(self.match_id, self)
        except NoSuchMatch:
            return False
        return self.may_see(self.table)

    async def opened(self) -> None:
        """The first push shows the player as present, and the table as no longer paused for them."""
        self._looking = self.handshake.parameter("here") != "no"
        await self._count_presence()
        self._open = True
        await self.push()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await super().receive(text_data)
        deadline, seat = self.table.match.deadline, self.seat
        time_is_up = deadline and not self.table.match.pause and timezone.now() > deadline - schedule.LAST_MOMENT
        if time_is_up and seat and self._looking and schedule.needs_a_sign_of_life(self.table, seat):
            self.spawn(in_database(presence.confirm, self.match_id, self.user))

    async def set_looking(self, looking: bool) -> None:
        """The page has been hidden, or is in view again."""
        self._looking = looking
        await self._count_presence()

    def see(self, table: Table) -> None:
        self.table = table
        if self._open:
            self.spawn(self._after_change())

    async def push(self, *, again: bool = False) -> None:
        """Sends the table if it has changed since it was last sent. A request's reply should follow this."""
        table = self.table
        if table is self._shown and not again:
            return
        self._shown = table
        if not self.may_see(table):
            await self.end(ACCESS_ENDED)
            return
        with translation.override(self.language):
            text = self.render(table)
        if text:
            await self.send(text)

    async def closed(self) -> None:
        self._open = self._looking = False
        hub.unwatch(self.match_id, self)
        await self._count_presence()

    async def _after_change(self) -> None:
        await self.push()
        await self._count_presence()

    async def _count_presence(self) -> None:
        here = self.user.pk if self.counts_as_presence and self._looking and self.seat else None
        if here != self._counted:
            was, self._counted = self._counted, here
            if was is not None:
                await presence.count_page(self.match_id, was, -1)
            if here is not None:
                await presence.count_page(self.match_id, here, 1)

"""What every WebSocket of the site has in common, and what those that watch a match add to that."""

import asyncio
import json
import logging
import random
from collections.abc import Coroutine
from importlib import import_module
from typing import Any
from urllib.parse import parse_qs, urlsplit

from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, parse_cookie
from django.utils import translation

from games.models import Seat
from games.play import presence
from games.play.errors import Malformed, NoSuchMatch, Rejected, Unavailable
from games.play.hub import hub
from games.play.relay import Message
from games.play.table import Table, Visitor
from games.play.threads import in_database
from games.rules.refusals import Refusal

logger = logging.getLogger(__name__)

# Close codes. After ACCESS_ENDED, connecting again with the same cookie or token will not help.
ACCESS_ENDED = 4403
TOO_MUCH = 4429
TRY_AGAIN = 4503

LONGEST_MESSAGE = 8192
DEEPEST_MESSAGE = 8
# In case the broadcast of a sign-out or a ban is lost.
ACCESS_CHECK_SECONDS = 300


def user_topic(user_id: int) -> str:
    return f"user.{user_id}"


class Socket(AsyncWebsocketConsumer):
    """Checks the origin, knows the user, reads JSON within limits, and closes when the user's access ends."""

    user: Visitor
    language: str

    def __init__(self) -> None:
        super().__init__()
        self._topics: list[str] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._access_check: asyncio.TimerHandle | None = None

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
        if not self._is_from_our_own_page():
            return None
        request = HttpRequest()
        key = parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
        request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
        user: Visitor = auth.get_user(request) if key else AnonymousUser()
        return user

    def header(self, name: bytes) -> str:
        value: bytes = dict(self.scope["headers"]).get(name, b"")
        return value.decode("latin-1")

    def parameter(self, name: str) -> str:
        return parse_qs(self.scope.get("query_string", b"").decode("latin-1")).get(name, [""])[0]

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
        """Channels' own loop would give each socket a Redis subscription, and visit a thread for each message."""
        self.scope, self.base_send = scope, send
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
            user = await in_database(self.identify)
            if user is not None:
                self.user, self.language = user, self._language(user)
            admitted = user is not None and await self.admit()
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
            request = _read(text_data)
            await self.handle(request)
        except (Rejected, Refusal) as error:
            await self.refuse(error, request)
        except Exception as error:
            if not isinstance(error, InterfaceError | OperationalError):
                logger.exception("A message to %s failed", type(self).__name__)
            await self.refuse(Unavailable(), request)

    def _is_from_our_own_page(self) -> bool:
        origin = self.header(b"origin").lower()
        try:
            host = urlsplit(origin).netloc
        except ValueError:
            return False
        return bool(host) and (host == self.header(b"host").lower() or origin == settings.CANASTA_URL.lower())

    def _language(self, user: Visitor) -> str:
        """The language of the page that opened the socket, found as it was for the page."""
        offered = dict(settings.LANGUAGES)
        for language in (self.parameter("lang"), getattr(user, "language", "")):
            if language in offered:
                return language
        request = HttpRequest()
        request.COOKIES = parse_cookie(self.header(b"cookie"))
        request.META["HTTP_ACCEPT_LANGUAGE"] = self.header(b"accept-language")
        return translation.get_language_from_request(request)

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
        self._open = False
        self._looking = True
        self._counted: int | None = None

    def render(self, table: Table) -> str | None:
        """Runs on the event loop in the viewer's language, so it makes no query. Changes may be skipped over."""
        raise NotImplementedError

    def may_see(self, table: Table) -> bool:
        """Asked on connecting and after each change."""
        return table.is_visible_to(self.user)

    @property
    def match_id(self) -> str:
        match_id: str = self.scope["url_route"]["kwargs"]["match_id"]  # type: ignore[typeddict-item]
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
        self._looking = self.parameter("here") != "no"
        await self._count_presence()
        self._open = True
        await self.push()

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


def _read(text: str | None) -> dict[str, Any]:
    if text is None or len(text) > LONGEST_MESSAGE:
        raise Malformed
    try:
        request = json.loads(text)
    except (ValueError, RecursionError):
        raise Malformed from None
    if not isinstance(request, dict) or _is_deeper_than(request, DEEPEST_MESSAGE):
        raise Malformed
    return request


def _is_deeper_than(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(item, levels - 1) for item in inner)

"""Tells this process's sockets what has changed, here or in another process.

A change made here reaches them directly, as the table itself. Other processes are told only its revision, and load
it once for all of their sockets. Any message may be lost, so `catch_up` compares revisions with the database.

A process that begins to show a match asks who else does. Until it hears of another, it keeps its changes to itself.
"""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from django.db import Error

from games.models import Match
from games.play import loading
from games.play.errors import NoSuchMatch
from games.play.table import Table
from games.realtime.relay import Message, Relay
from games.realtime.threads import hand_to, in_database

REVISIONS_AT_ONCE = 900


class Listener(Protocol):
    def hear(self, topic: str, message: Message) -> None: ...


class Watcher(Protocol):
    def see(self, table: Table) -> None: ...


class _Room:
    """The watchers of one match, and the newest table that they have been given."""

    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self.table: Table | None = None
        self.loading = asyncio.Lock()
        self.is_shared = False

    @property
    def revision(self) -> int:
        return self.table.match.revision if self.table else -1


class Hub:
    def __init__(self) -> None:
        self._loop: asyncio.AbstractEventLoop | None = None
        self._rooms: dict[str, _Room] = {}
        self._listeners: dict[str, set[Listener]] = {}
        self._relay = Relay(self._received)
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        if self._loop is not asyncio.get_running_loop():
            self._loop = asyncio.get_running_loop()
            self._relay.start()

    async def stop(self) -> None:
        self._loop = None
        await self._relay.stop()

    def announce(self, table: Table, only_moved: bool) -> None:
        """A change to a match has been committed: with `only_moved`, it changed no seat. Safe from any thread."""
        self._on_the_loop(self._announce, table, only_moved)

    def publish(self, topic: str, message: Message) -> None:
        """Tells a topic's listeners in every process. Safe from any thread."""
        if not self._on_the_loop(self._publish, topic, message):
            self._relay.send_without_a_loop(topic, message)

    async def watch(self, match_id: str, watcher: Watcher) -> Table:
        """Gives the table as it is now. The watcher sees it again after each change."""
        self.start()
        if match_id not in self._rooms:
            self._rooms[match_id] = _Room()
            self._ask_who_else(match_id)
        room = self._rooms[match_id]
        room.watchers.add(watcher)
        table = await in_database(loading.current, match_id)
        self._show(table)
        return room.table or table

    def unwatch(self, match_id: str, watcher: Watcher) -> None:
        if room := self._rooms.get(match_id):
            room.watchers.discard(watcher)
            if not room.watchers:
                del self._rooms[match_id]
                self._relay.follow(_topic(match_id), wanted=False)

    def listen(self, topic: str, listener: Listener) -> None:
        self.start()
        self._listeners.setdefault(topic, set()).add(listener)
        self._relay.follow(topic)

    def unlisten(self, topic: str, listener: Listener) -> None:
        if (listeners := self._listeners.get(topic)) is not None:
            listeners.discard(listener)
            if not listeners:
                del self._listeners[topic]
                self._relay.follow(topic, wanted=False)

    async def catch_up(self) -> None:
        watched = list(self._rooms)
        for start in range(0, len(watched), REVISIONS_AT_ONCE):
            for match_id, revision in await in_database(_revisions, watched[start : start + REVISIONS_AT_ONCE]):
                if (room := self._rooms.get(match_id)) and room.revision < revision:
                    self._ask_who_else(match_id)  # The first question may be among the messages that were lost.
                    await self._reach(match_id, revision)

    def _on_the_loop(self, callback: Callable[..., None], *args: object) -> bool:
        if self._loop is None or self._loop.is_closed():
            return False
        hand_to(self._loop, partial(callback, *args))
        return True

    def _announce(self, table: Table, only_moved: bool) -> None:
        self._show(table)
        room = self._rooms.get(table.match.id)
        if room is None or room.is_shared:
            self._relay.send(_topic(table.match.id), _news(table.match.id, table.match.revision, only_moved))

    def _ask_who_else(self, match_id: str) -> None:
        self._relay.follow(_topic(match_id), greeting=_news(match_id, self._rooms[match_id].revision) | {"asks": True})

    def _publish(self, topic: str, message: Message) -> None:
        self._tell(topic, message)
        self._relay.send(topic, message)

    def _received(self, topic: str, message: Message) -> None:
        if "revision" not in message or topic != _topic(message["match"]):
            self._tell(topic, message)
        elif room := self._rooms.get(message["match"]):
            if message.get("asks") or (not room.is_shared and message["revision"] < room.revision):
                self._relay.send(topic, _news(message["match"], room.revision))
            room.is_shared = True
            self._spawn(self._reach_if_possible(message["match"], message["revision"], message["only_moved"]))

    def _tell(self, topic: str, message: Message) -> None:
        for listener in list(self._listeners.get(topic, ())):
            listener.hear(topic, message)

    def _show(self, table: Table) -> None:
        room = self._rooms.get(table.match.id)
        if room and table.match.revision > room.revision:
            room.table = table
            loading.remember(table)
            for watcher in list(room.watchers):
                watcher.see(table)

    async def _reach(self, match_id: str, revision: int, only_moved: bool = False) -> None:
        room = self._rooms.get(match_id)
        if room is None or room.revision >= revision:
            return
        async with room.loading:
            with suppress(NoSuchMatch):
                if only_moved and room.table and room.revision == revision - 1:
                    self._show(await in_database(loading.after_a_move, room.table))
                elif room.revision < revision:
                    self._show(await in_database(loading.load, match_id))

    async def _reach_if_possible(self, match_id: str, revision: int, only_moved: bool) -> None:
        with suppress(Error):  # The next catch-up tries again.
            await self._reach(match_id, revision, only_moved)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _topic(match_id: str) -> str:
    return f"match.{match_id}"


def _news(match_id: str, revision: int, only_moved: bool = False) -> Message:
    return {"match": match_id, "revision": revision, "only_moved": only_moved}


def _revisions(match_ids: list[str]) -> list[tuple[str, int]]:
    return list(Match.objects.filter(pk__in=match_ids).values_list("pk", "revision"))


hub = Hub()

"""Messages between server processes, over the channel layer. Without Redis there is nobody to tell.

Nothing waits for Redis, and nothing fails with it: messages are dropped while it is away.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from redis import RedisError

from games.realtime.process import WORKER_ID

logger = logging.getLogger(__name__)

Message = dict[str, Any]

LONGEST_QUEUE = 5000
RETRY_SECONDS = 0.5
COMMAND_WAITS = 2  # Seconds.


class Relay:
    def __init__(self, received: Callable[[str, Message], None]) -> None:
        self._received = received
        self._outbox: deque[Message] = deque(maxlen=LONGEST_QUEUE)
        self._changes: dict[str, tuple[bool, Message | None]] = {}
        self._work = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        if layer := get_channel_layer():
            self._work = asyncio.Event()
            self._task = asyncio.create_task(self._run(layer))

    async def stop(self) -> None:
        if task := self._task:
            self._task = None
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)

    def follow(self, topic: str, wanted: bool = True, greeting: Message | None = None) -> None:
        """The greeting is sent once answers to it can be heard."""
        if self._task:
            self._changes[topic] = wanted, greeting
            self._work.set()

    def send(self, topic: str, message: Message) -> None:
        if self._task:
            self._outbox.append(_envelope(topic, message))
            self._work.set()

    def send_without_a_loop(self, topic: str, message: Message) -> None:
        """For a command that runs beside the servers."""
        if layer := get_channel_layer():

            async def send() -> None:
                async with asyncio.timeout(COMMAND_WAITS):
                    await layer.group_send(topic, _envelope(topic, message))

            with suppress(RedisError, OSError):
                async_to_sync(send)()

    async def _run(self, layer: Any) -> None:
        channel, away = None, False
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._work.clear()
                try:
                    if channel is None:
                        channel = await layer.new_channel()
                        tasks.create_task(self._receive(layer, channel))
                    await self._catch_up(layer, channel)
                except (RedisError, OSError) as error:
                    if not away:
                        logger.warning("Redis cannot be reached, so other processes' moves arrive late: %s", error)
                    away = True
                    await asyncio.sleep(RETRY_SECONDS)
                else:
                    away = False
                    await self._work.wait()

    async def _catch_up(self, layer: Any, channel: str) -> None:
        while self._outbox or self._changes:
            if self._outbox:
                envelope = self._outbox.popleft()
                await layer.group_send(envelope["topic"], envelope)
            if self._changes:
                topic, change = next(iter(self._changes.items()))
                wanted, greeting = change
                await (layer.group_add if wanted else layer.group_discard)(topic, channel)
                if greeting:
                    await layer.group_send(topic, _envelope(topic, greeting))
                if self._changes[topic] is change:
                    del self._changes[topic]

    async def _receive(self, layer: Any, channel: str) -> None:
        while True:
            envelope = await layer.receive(channel)
            if envelope["from"] != WORKER_ID:
                try:
                    self._received(envelope["topic"], envelope["message"])
                except Exception:
                    logger.exception("A message from another process could not be handled")


def _envelope(topic: str, message: Message) -> Message:
    return {"type": "relay", "from": WORKER_ID, "topic": topic, "message": message}

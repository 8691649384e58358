"""The floor: a stock Channels consumer that only broadcasts 3 KB to the four sockets of a group."""

import os
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

PAYLOAD = "x" * 3072

settings.configure(
    CHANNEL_LAYERS={
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [url]}}
        if (url := os.environ.get("REDIS_URL"))
        else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    }
)


class Broadcast(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.group = self.scope["path"].strip("/")
        await self.channel_layer.group_add(self.group, self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.channel_layer.group_send(self.group, {"type": "show", "text": PAYLOAD})

    async def show(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


application = Broadcast.as_asgi()

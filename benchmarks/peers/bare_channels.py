"""The least that Channels needs to broadcast: POST /send passes its body to every socket."""

import os
from typing import Any

from django.conf import settings

LAYER = {
    "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
    "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
}
settings.configure(CHANNEL_LAYERS={"default": LAYER})

from channels.generic.http import AsyncHttpConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter


class Reader(AsyncWebsocketConsumer):
    groups = ["readers"]

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Like ours, it skips the tidying of database connections that would double its time.
        if message["type"] == "frame":
            await self.send(text_data=message["text"])
        else:
            await super().dispatch(message)


class Sender(AsyncHttpConsumer):
    async def handle(self, body: bytes) -> None:
        if body:
            await self.channel_layer.group_send("readers", {"type": "frame", "text": body.decode()})
        await self.send_response(200, b"")


application = ProtocolTypeRouter({"http": Sender.as_asgi(), "websocket": Reader.as_asgi()})

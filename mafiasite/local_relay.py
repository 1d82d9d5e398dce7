"""The channel layer of a site with one process and no Redis.

Channels' own in-memory layer walks every socket for each frame that any one of them takes.
"""

import asyncio
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer

# A reader that is this far behind misses frames, and its page catches up by itself.
MOST_WAITING = 1000

Message = dict[str, Any]


class LocalRelay(BaseChannelLayer):
    """A group's readers are all handed the same message, so none may change it."""

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self.channels: dict[str, asyncio.Queue[Message]] = {}
        self.groups: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "socket.") -> str:
        channel = prefix + uuid4().hex
        self.channels[channel] = asyncio.Queue()
        return channel

    def delete_channel(self, channel: str) -> None:
        self.channels.pop(channel, None)

    async def send(self, channel: str, message: Message) -> None:
        self._deliver([channel], message)

    async def receive(self, channel: str) -> Message:
        return await self.channels[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self.groups.get(group, set()).discard(channel)
        if not self.groups.get(group):
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self._deliver(self.groups.get(group, ()), message)

    async def flush(self) -> None:
        self.channels.clear()
        self.groups.clear()

    def publish_all(self, messages: Iterable[tuple[str, Message]], seconds: float) -> None:
        """Sends each message to its group, from a thread. Only Redis can use up the `seconds`."""

        async def on_the_loop() -> None:
            for group, message in messages:
                await self.group_send(group, message)

        async_to_sync(on_the_loop)()

    def _deliver(self, channels: Iterable[str], message: Message) -> None:
        for channel in list(channels):
            queue = self.channels.get(channel)
            # The word to hang up is never dropped.
            if queue and (queue.qsize() < MOST_WAITING or message["type"] != "frame"):
                queue.put_nowait(message)

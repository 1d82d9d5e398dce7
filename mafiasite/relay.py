"""The channel layer over Redis's pub/sub, which outlasts a Redis that restarts, refuses or hangs.

Sockets stay open, and new ones are let in. While pushes may be lost, and once they no longer can
be, each socket is sent a "lapse", on which its page asks the database what it has missed.
"""

import asyncio
import json
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import redis
from redis import RedisError
from redis.asyncio import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from mafiasite.local_relay import LocalRelay, Message

logger = logging.getLogger(__name__)

QUIET_SECONDS = 0.5
# Counted in turns, so that a busy event loop is not taken for a silent Redis. Together they are no
# longer than a push waits, so a hang that loses one is always noticed.
QUIET_TURNS = 4
SEND_SECONDS = 2
LAPSE_EVERY_SECONDS = 2
# A thousand pages must not all ask at once.
LAPSES_A_SECOND = 100

_FAULTS = (RedisError, OSError)


class Relay(LocalRelay):
    """Only groups cross between processes. Each subscribes to those that its sockets are in."""

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__()
        self._url, self._prefix = url, f"{prefix}:"
        self._tasks: list[asyncio.Task[None]] = []
        self._pubsub: Any = None
        self._down = False
        self._tried = asyncio.Event()
        self._lapsed = asyncio.Event()

    async def group_add(self, group: str, channel: str) -> None:
        if not self._tasks:
            self._tasks = [*map(asyncio.create_task, (self._keep_listening(), self._tell_lapses()))]
        await self._tried.wait()
        is_new = group not in self.groups
        await super().group_add(group, channel)
        if is_new:
            await self._ask("subscribe", group)

    async def group_discard(self, group: str, channel: str) -> None:
        await super().group_discard(group, channel)
        if group not in self.groups:
            await self._ask("unsubscribe", group)

    async def group_send(self, group: str, message: Message) -> None:
        await asyncio.to_thread(self.publish_all, [(group, message)], SEND_SECONDS)

    async def flush(self) -> None:
        await super().flush()
        while self._tasks:
            (task := self._tasks.pop()).cancel()
            await asyncio.wait([task])

    def publish_all(self, messages: Iterable[tuple[str, Message]], seconds: float) -> None:
        """In one round trip, from the caller's own thread.

        Through the event loop, a busy web process would queue its pushes until they timed out, and
        a worker would connect afresh for each.
        """
        if self._down:
            return
        with _client(self._url, seconds).pipeline(transaction=False) as pipeline:
            for group, message in messages:
                pipeline.publish(self._prefix + group, json.dumps(message))
            try:
                pipeline.execute()
            except redis.TimeoutError as error:
                raise TimeoutError from error

    async def _ask(self, command: str, *groups: str) -> None:
        """A failure gives the connection up, and the next one subscribes to every group."""
        if (pubsub := self._pubsub) is None:
            return
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await getattr(pubsub, command)(*(self._prefix + group for group in groups))
        except _FAULTS:
            if self._pubsub is pubsub:
                self._pubsub = None

    async def _keep_listening(self) -> None:
        while True:
            try:
                await self._listen()
            except Exception as error:
                if not self._down:
                    logger.warning("Redis is down, so open pages poll instead (%s)", error)
            self._down = True
            self._tried.set()
            self._lapsed.set()
            await asyncio.sleep(QUIET_SECONDS)

    async def _listen(self) -> None:
        """Ends only in a fault."""
        client = Redis.from_url(self._url, decode_responses=True)
        pubsub: Any = client.pubsub()
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await pubsub.connect()
                # The client reconnects by itself, and would not say that it had lost anything.
                pubsub.connection.register_connect_callback(self._reconnected)
            self._pubsub, quiet = pubsub, 0
            # Nobody sends to "relay". It keeps the connection subscribed while there are no groups.
            await self._ask("subscribe", "relay", *self.groups)
            while self._pubsub is pubsub and quiet < QUIET_TURNS:
                if message := await pubsub.get_message(timeout=QUIET_SECONDS):
                    quiet = 0
                    self._heard(message)
                else:
                    quiet += 1
                    await self._ask("ping")
            raise TimeoutError(0, "no answer")
        finally:
            self._pubsub = None
            with suppress(*_FAULTS):
                async with asyncio.timeout(SEND_SECONDS):
                    await pubsub.aclose()
                    await client.aclose()

    def _reconnected(self, connection: Any) -> None:
        self._lapsed.set()

    def _heard(self, message: dict[str, Any]) -> None:
        self._down = False
        self._tried.set()
        if message["type"] == "message":
            group = message["channel"].removeprefix(self._prefix)
            self._deliver(self.groups.get(group, ()), json.loads(message["data"]))

    async def _tell_lapses(self) -> None:
        doubt_until = 0.0
        while True:
            if time.monotonic() > doubt_until:
                await self._lapsed.wait()
            if self._lapsed.is_set() or self._down:
                # Other processes may take this much longer to notice that Redis is back.
                doubt_until = time.monotonic() + 2 * LAPSE_EVERY_SECONDS
            self._lapsed.clear()
            await asyncio.sleep(LAPSE_EVERY_SECONDS)
            for channel in list(self.channels):
                await self.send(channel, {"type": "lapse"})
                await asyncio.sleep(1 / LAPSES_A_SECOND)


@cache
def _client(url: str, seconds: float) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_connect_timeout=seconds, socket_timeout=seconds, retry=Retry(NoBackoff(), 0)
    )

"""Channels' Redis layer, made to outlast a Redis that restarts, refuses or hangs.

Sockets stay open, and new ones are let in. While pushes may be lost, and once they no longer can
be, each socket is sent a "lapse", on which its page asks the database what it has missed.
"""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import redis
from channels_redis.pubsub import (  # type: ignore[import-untyped]
    RedisPubSubChannelLayer,
    RedisPubSubLoopLayer,
    RedisSingleShardConnection,
)
from channels_redis.utils import create_pool  # type: ignore[import-untyped]
from redis import RedisError
from redis.asyncio import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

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


class Relay(RedisPubSubChannelLayer):  # type: ignore[misc]
    def publish_all(self, messages: Iterable[tuple[str, Any]], seconds: float) -> None:
        """Sends to groups in one round trip, from the caller's own thread.

        Through the event loop, a busy web process would queue its pushes until they timed out, and
        a worker would connect afresh for each.
        """
        if any(getattr(layer._shards[0], "_down", False) for layer in list(self._layers.values())):
            return
        names = RedisPubSubLoopLayer(*self._args, **self._kwargs)
        with _client(names._shards[0].host["address"], seconds).pipeline(False) as pipeline:
            for group, message in messages:
                pipeline.publish(names._get_group_channel_name(group), self.serialize(message))
            try:
                pipeline.execute()
            except redis.TimeoutError as error:
                raise TimeoutError from error

    def _get_layer(self) -> Any:
        layer = super()._get_layer()
        if not isinstance(layer._shards[0], _Line):
            layer._shards = [_Line(shard.host, layer) for shard in layer._shards]
        return layer


@cache
def _client(url: str, seconds: float) -> redis.Redis:
    return redis.Redis.from_url(
        url, socket_connect_timeout=seconds, socket_timeout=seconds, retry=Retry(NoBackoff(), 0)
    )


class _Line(RedisSingleShardConnection):  # type: ignore[misc]
    """`_subscribed_to` is what is wanted, and each new connection subscribes to all of it."""

    def __init__(self, host: dict[str, Any], channel_layer: Any) -> None:
        super().__init__(host, channel_layer)
        self._listening: Any = None
        self._down = False
        self._tried = asyncio.Event()
        self._lapsed = asyncio.Event()

    async def publish(self, channel: str, message: bytes) -> None:
        if not self._down:
            await super().publish(channel, message)

    async def subscribe(self, channel: str) -> None:
        self._ensure_receiver()
        await self._tried.wait()
        if channel not in self._subscribed_to:
            self._subscribed_to.add(channel)
            await self._ask("subscribe", channel)

    async def unsubscribe(self, channel: str) -> None:
        if channel in self._subscribed_to:
            self._subscribed_to.remove(channel)
            await self._ask("unsubscribe", channel)

    async def _ask(self, command: str, *channels: str) -> None:
        if (pubsub := self._listening) is None:
            return
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await getattr(pubsub, command)(*channels)
        except _FAULTS:
            if self._listening is pubsub:
                self._listening = None

    async def _do_receiving(self) -> None:
        lapses = asyncio.create_task(self._tell_of_lapses())
        try:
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
        finally:
            lapses.cancel()

    async def _listen(self) -> None:
        """Ends only in a fault."""
        client = Redis.from_pool(create_pool(self.host))
        pubsub: Any = client.pubsub()
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await pubsub.connect()
                # The client reconnects by itself, and would not say that it had lost anything.
                pubsub.connection.register_connect_callback(self._reconnected)
            self._listening, quiet = pubsub, 0
            await self._ask("subscribe", "relay", *self._subscribed_to)
            while self._listening is pubsub and quiet < QUIET_TURNS:
                if message := await pubsub.get_message(timeout=QUIET_SECONDS):
                    quiet = 0
                    self._heard(message)
                else:
                    quiet += 1
                    await self._ask("ping")
            raise TimeoutError(0, "no answer")
        finally:
            self._listening = None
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
            self._receive_message(message)

    async def _tell_of_lapses(self) -> None:
        lapse = self.channel_layer.channel_layer.serialize({"type": "lapse"})
        doubt_until = 0.0
        while True:
            if time.monotonic() > doubt_until:
                await self._lapsed.wait()
            if self._lapsed.is_set() or self._down:
                # Other processes may take this much longer to notice that Redis is back.
                doubt_until = time.monotonic() + 2 * LAPSE_EVERY_SECONDS
            self._lapsed.clear()
            await asyncio.sleep(LAPSE_EVERY_SECONDS)
            for queue in list(self.channel_layer.channels.values()):
                queue.put_nowait(lapse)
                await asyncio.sleep(1 / LAPSES_A_SECOND)

"""Counts that expire: in Redis for all web processes, or else in this one's memory."""

import logging
import threading
import time
from contextlib import suppress
from functools import cache

import redis
from django.conf import settings
from django.core.cache import cache as memory
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 0.3
# After a failure Redis is left alone for this long, so that few requests wait on it.
REST_SECONDS = 10
_RESTING = "limit:redis-is-down"

_lock = threading.Lock()


def add(key: str, seconds: int, amount: int) -> tuple[int, float]:
    """The new count, and the seconds until it starts again."""
    if settings.REDIS_URL and not memory.get(_RESTING):
        try:
            with _client(settings.REDIS_URL).pipeline() as steps:
                steps.set(_ours(key), 0, ex=seconds, nx=True)
                steps.incrby(_ours(key), amount)
                steps.pttl(_ours(key))
                _, count, left = steps.execute()
            if left > seconds * 1000:  # The machine's clock has been put back since it began.
                drop(key)
            return count, min(left / 1000, seconds)
        except redis.RedisError as error:
            memory.set(_RESTING, True, REST_SECONDS)
            logger.warning("Redis is down, so each process counts its own limits (%s)", error)
    with _lock:
        now = time.time()
        count, ends = memory.get(key, (0, now + seconds))
        if ends > now + seconds:  # Likewise.
            count, ends = 0, now + seconds
        memory.set(key, (count + amount, ends), ends - now)
    return count + amount, ends - now


def drop(key: str) -> None:
    memory.delete(key)
    if settings.REDIS_URL and not memory.get(_RESTING):
        with suppress(redis.RedisError):
            _client(settings.REDIS_URL).delete(_ours(key))


def _ours(key: str) -> str:
    return f"{settings.REDIS_PREFIX}:{key}"


@cache
def _client(url: str) -> redis.Redis:
    return redis.Redis.from_url(
        url,
        socket_connect_timeout=TIMEOUT_SECONDS,
        socket_timeout=TIMEOUT_SECONDS,
        # Once, for a pooled connection that a restart has closed.
        retry=Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
    )

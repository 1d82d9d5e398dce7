"""Hints to open pages, sent after the commit. A page that misses one catches up by itself."""

import json
from collections.abc import Iterable
from typing import Any

from channels.layers import get_channel_layer
from django.core.cache import cache
from django.db import transaction

# A slow or absent Redis must not hold up the reply to a move that is already stored.
TIMEOUT_SECONDS = 2
# Once it has failed to answer, later moves wait only this long, until it answers again.
SHORT_TIMEOUT_SECONDS = 0.3
_SILENT = "push:redis-is-silent"

Message = tuple[str, dict[str, Any]]


def public_group(game_id: int) -> str:
    return f"game.{game_id}"


def reader_group(game_id: int, user_id: int) -> str:
    return f"game.{game_id}.user.{user_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


def frames(game_id: int, readers: set[int] | None, frame: dict[str, Any]) -> list[Message]:
    """Private frames go to the users who may read them now, so there is no access to revoke."""
    message = {"type": "frame", "text": json.dumps(frame)}
    if readers is None:
        return [(public_group(game_id), message)]
    return [(reader_group(game_id, user_id), message) for user_id in sorted(readers)]


def news(user_ids: set[int]) -> list[Message]:
    """Says only that the inbox is worth counting again."""
    message = {"type": "frame", "text": json.dumps({"type": "news"})}
    return [(user_group(user_id), message) for user_id in sorted(user_ids)]


def close_sockets(user_id: int) -> None:
    send_after_commit([(user_group(user_id), {"type": "hang_up"})])


def send_after_commit(messages: list[Message]) -> None:
    if messages:
        transaction.on_commit(lambda: _publish(get_channel_layer(), messages), robust=True)


def _publish(relay: Any, messages: Iterable[Message]) -> None:
    try:
        relay.publish_all(
            messages, SHORT_TIMEOUT_SECONDS if cache.get(_SILENT) else TIMEOUT_SECONDS
        )
    except TimeoutError:
        # Not renewed, so a push that is merely large gets the full time again within a minute.
        cache.add(_SILENT, True, 60)
        raise
    cache.delete(_SILENT)

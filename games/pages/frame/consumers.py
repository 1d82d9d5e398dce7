"""A page's one socket. It hears the public, and whatever is addressed to its own user."""

import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from functools import partial
from importlib import import_module
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings

from games.access import Viewer
from games.core import push
from games.models import Game
from games.table import Table

logger = logging.getLogger(__name__)


class GameConsumer(AsyncWebsocketConsumer):
    # It reads the layer itself. For every frame, Channels would start a task and tidy database
    # connections in a thread, which with a thousand readers is most of a push's cost.
    channel_layer_alias = "unset"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as self._on_closing:
            await super().__call__(scope, receive, send)

    async def connect(self) -> None:
        game_id = await _game_id(self.scope["url_route"]["kwargs"]["slug"], self.scope["user"])
        if game_id is None:
            await self.close()
            return
        groups, user = [push.public_group(game_id)], self.scope["user"]
        if user and user.is_authenticated:
            groups += [push.reader_group(game_id, user.pk), push.user_group(user.pk)]
        layer: Any = get_channel_layer()
        channel, accepted = await layer.new_channel(), asyncio.Event()
        self._on_closing.callback(layer.delete_channel, channel)
        hearing = asyncio.create_task(self._hear(partial(layer.receive, channel), accepted))
        self._on_closing.push_async_callback(_stop, hearing)
        for group in groups:
            self._on_closing.push_async_callback(layer.group_discard, group, channel)
            await layer.group_add(group, channel)
        await self.accept()
        accepted.set()

    async def _hear(self, next_message: Callable[[], Any], accepted: asyncio.Event) -> None:
        """Goes on reading after a hang-up or a fault, until the socket has closed."""
        is_open = True
        while message := await next_message():
            await accepted.wait()
            try:
                is_open = is_open and await self._pass_on(message)
            except Exception as error:
                is_open = False
                if not isinstance(error, OSError):  # Or the reader has simply gone.
                    logger.exception("A socket failed, and its page will reconnect")
                with suppress(OSError, RuntimeError):
                    await self.close()

    async def _pass_on(self, message: dict[str, Any]) -> bool:
        """Whether the socket stays open."""
        if message["type"] == "frame":
            await self.send(text_data=message["text"])
        elif message["type"] == "lapse" and await self._is_still_logged_in():
            # Pushes may have been lost, and with them the word to hang up.
            await self.send(text_data=json.dumps({"type": "changed"}))
        else:
            await self.close()
            return False
        return True

    async def _is_still_logged_in(self) -> bool:
        user, key = self.scope["user"], self.scope["session"].session_key
        afresh: Any = {"session": import_module(settings.SESSION_ENGINE).SessionStore(key)}
        return not (user and user.is_authenticated) or (await get_user(afresh)).pk == user.pk


async def _stop(task: "asyncio.Task[None]") -> None:
    task.cancel()
    await asyncio.wait([task])


@database_sync_to_async
def _game_id(slug: str, user: Any) -> int | None:
    game = Game.objects.filter(slug=slug).only("unlisted").first()
    return game.pk if game and Viewer(Table(game), user).may_look else None

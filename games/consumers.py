"""A page's one socket. It hears the public, and whatever is addressed to its own user."""

import json
from importlib import import_module
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from games import push
from games.access import Viewer
from games.models import Game
from games.table import Table


class GameConsumer(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        game_id = await _game_id(self.scope["url_route"]["kwargs"]["slug"], self.scope["user"])
        if game_id is None:
            await self.close()
            return
        # Channels leaves these groups for us when the socket closes.
        self.groups = [push.public_group(game_id)]
        user = self.scope["user"]
        if user and user.is_authenticated:
            self.groups += [push.reader_group(game_id, user.pk), push.user_group(user.pk)]
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)
        await self.accept()

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would tidy database connections in a thread for every frame, which these never
        # use. With a thousand readers that is most of a push's cost.
        if message["type"] == "frame":
            await self.send(text_data=message["text"])
        elif message["type"] == "hang_up":
            await self.close()
        elif message["type"] == "lapse":
            await self._catch_up()
        else:
            await super().dispatch(message)

    async def _catch_up(self) -> None:
        """Pushes may have been lost, and with them the word to hang up."""
        user, key = self.scope["user"], self.scope["session"].session_key
        afresh: Any = {"session": import_module(settings.SESSION_ENGINE).SessionStore(key)}
        if user and user.is_authenticated and (await get_user(afresh)).pk != user.pk:
            await self.close()
        else:
            await self.send(text_data=json.dumps({"type": "changed"}))


@database_sync_to_async
def _game_id(slug: str, user: Any) -> int | None:
    game = Game.objects.filter(slug=slug).only("unlisted").first()
    return game.pk if game and Viewer(Table(game), user).may_look else None

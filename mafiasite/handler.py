"""Runs Django's requests under ASGI, letting people's own go ahead of their pages' chores."""

import asyncio
import re
from contextlib import AbstractAsyncContextManager, nullcontext

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest
from django.http.response import HttpResponseBase

# At a deadline every open page asks what has changed. Let in together, they would take all the
# database connections, and a vote in another game would wait behind them.
CHORES_AT_ONCE = 3


class Pages(ASGIHandler):
    def __init__(self, chores: str) -> None:
        """`chores` is a pattern for the paths that nobody is waiting on."""
        super().__init__()
        self._chores = re.compile(chores)
        self._queue = asyncio.Semaphore(CHORES_AT_ONCE)
        self._slow_queue = asyncio.Semaphore(1)

    def load_middleware(self, is_async: bool = False) -> None:
        # No view is asynchronous, so a request needs only one trip to a thread.
        super().load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        async with self._queue_for(request):
            return await sync_to_async(self._respond)(request)

    def _queue_for(self, request: HttpRequest) -> AbstractAsyncContextManager[None]:
        if not self._chores.fullmatch(request.path):
            return nullcontext()
        # A player's new forms wait behind no onlooker, unread count or report of what was read.
        is_urgent = request.path.endswith("/live/") and "onlooker" not in request.GET
        return self._queue if is_urgent else self._slow_queue

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.streaming:
            # A download waits its turn for each part, and must hold no pooled connection meanwhile.
            close_old_connections()
        return response

"""Runs Django's requests under ASGI, letting people's own go ahead of their pages' chores."""

import asyncio
import re
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from mafiasite.limits.lines import RightOfWay

# At a deadline every player's page asks what has changed. Let in together, they would take all the
# database connections, and a vote in another game would wait behind them.
CATCHING_UP_AT_ONCE = 3
# A move may wait a long time for a lock, so there must be many more than there are connections.
MOST_THREADS = 500

_CATCHING_UP = re.compile(r"/games/[^/]+/live/")
_CHORE = re.compile(r"/games/[^/]+/rooms/[^/]+/\d+/read/|/inbox/count/")


def is_catching_up(scope: Any) -> bool:
    """An open page asks for its new posts and forms."""
    return bool(_CATCHING_UP.fullmatch(scope["path"])) and not is_chore(scope)


def is_chore(scope: Any) -> bool:
    """Nobody's move waits for it: a report of what was read, a count, or an onlooker's view."""
    if _CATCHING_UP.fullmatch(scope["path"]):
        return b"onlooker=" in scope.get("query_string", b"")
    return bool(_CHORE.fullmatch(scope["path"]))


class Pages(ASGIHandler):
    """Django's own starts a thread for each request, and visits it three times."""

    chunk_size = 2**18

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "request")
        self._catching_up = asyncio.Semaphore(CATCHING_UP_AT_ONCE)
        self._chores, self._way = asyncio.Semaphore(1), RightOfWay()

    def load_middleware(self, is_async: bool = False) -> None:
        # No view is asynchronous, so a request needs only one trip to a thread.
        super().load_middleware(is_async=False)

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        with suppress(RequestAborted), await self.read_body(receive) as body:
            request, response = self.create_request(scope, body)
            if request:
                respond = sync_to_async(
                    self._respond, thread_sensitive=False, executor=self._threads
                )
                async with self._turn(scope):
                    response = await respond(request)
            if response is not None and response.streaming:
                await self._stream(response, receive, send)
            elif response is not None:
                await self.send_response(response, send)

    @asynccontextmanager
    async def _turn(self, scope: Any) -> AsyncIterator[None]:
        if is_chore(scope):
            async with self._chores:
                await self._way.give(None)
                yield
        elif is_catching_up(scope):
            with self._way.taken(self):
                async with self._catching_up:
                    yield
        else:
            yield

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        request_started.send(type(self))
        response = self.get_response(request)
        if response.streaming:
            # A download waits its turn for each part, and must hold no pooled connection meanwhile.
            close_old_connections()
        else:
            response.close()
        return response

    async def _stream(self, response: HttpResponseBase, receive: Any, send: Any) -> None:
        """Until it ends, or its reader leaves."""
        works = self.send_response(response, send), self.listen_for_disconnect(receive)
        tasks = [asyncio.create_task(work) for work in works]
        try:
            await next(asyncio.as_completed(tasks))
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await sync_to_async(response.close)()

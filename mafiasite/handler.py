"""Runs Django's requests under ASGI, each in one trip to a thread."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpRequest
from django.http.response import HttpResponseBase

# A move may wait a long time for a lock, so there must be many more than there are connections.
MOST_THREADS = 500


class Pages(ASGIHandler):
    """Django's own starts a thread for each request, and visits it three times."""

    chunk_size = 2**18

    def __init__(self) -> None:
        super().__init__()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "request")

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
                response = await respond(request)
            if response is not None and response.streaming:
                await self._stream(response, receive, send)
            elif response is not None:
                await self.send_response(response, send)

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

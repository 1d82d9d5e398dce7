"""Limits that act before Django or a consumer does: on bodies, sockets and frames."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.template.loader import render_to_string

from mafiasite import limits
from mafiasite.headers import content_security_policy

# A page only listens to its socket, so these are far above any real use.
LONGEST_FRAME = 4096
FRAMES_A_MINUTE = 60
# A browser shows no reply until it has finished sending, so it gets this long to do so.
LINGER_SECONDS = 5

Message = dict[str, Any]


class BoundedBodies:
    """Django would write a body of any size to disk before it looked at its length."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        left = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        declared = dict(scope["headers"]).get(b"content-length", b"")
        if declared.isdigit() and (len(declared) > 18 or int(declared) > left):
            await _too_large(receive, send, more=True)
            return

        async def counted() -> Message:
            nonlocal left
            message: Message = await receive()
            left -= len(message.get("body", b""))
            if left >= 0:
                return message
            await _too_large(receive, send, more=message.get("more_body", False))
            return {"type": "http.disconnect"}  # On which Django drops the request in silence.

        await self.application(scope, counted, send)


async def _too_large(receive: Any, send: Any, *, more: bool) -> None:
    page = render_to_string("413.html", {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE}).encode()
    headers = {
        "content-type": "text/html; charset=utf-8",
        "content-length": str(len(page)),
        "content-security-policy": content_security_policy(),
        "cache-control": "no-store",
        "connection": "close",
    }
    await send({"type": "http.response.start", "status": 413, "headers": _encoded(headers)})
    await send({"type": "http.response.body", "body": page, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(LINGER_SECONDS):
            while more:
                more = (await receive()).get("more_body", False)
    await send({"type": "http.response.body"})


class BoundedSockets:
    """Goes inside the middleware that finds the user."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        user_id, address = scope["user"].pk, (scope.get("client") or [""])[0]
        name = "socket_address" if user_id is None else "socket"
        try:
            spend = sync_to_async(limits.spend, thread_sensitive=False)
            await spend(name, limits.visitor(user_id, address))
        except limits.TooFastError as error:
            await receive()  # websocket.connect
            await _turn_away(scope, send, error)
            return
        began, frames = time.monotonic(), 0

        async def counted() -> Message:
            nonlocal began, frames
            message: Message = await receive()
            if message["type"] != "websocket.receive":
                return message
            if time.monotonic() > began + 60:
                began, frames = time.monotonic(), 0
            frames += 1
            too_long = len(message.get("text") or message.get("bytes") or "") > LONGEST_FRAME
            if not too_long and frames <= FRAMES_A_MINUTE:
                return message
            code = 1009 if too_long else 1008
            await send({"type": "websocket.close", "code": code})
            return {"type": "websocket.disconnect", "code": code}

        await self.application(scope, counted, send)


async def _turn_away(scope: Message, send: Any, error: limits.TooFastError) -> None:
    if "websocket.http.response" not in (scope.get("extensions") or {}):
        await send({"type": "websocket.close"})
        return
    start = {"status": limits.TOO_MANY, "headers": _encoded({"retry-after": str(error.seconds)})}
    await send({"type": "websocket.http.response.start", **start})
    await send({"type": "websocket.http.response.body", "body": str(error).encode()})


def _encoded(headers: dict[str, str]) -> list[tuple[bytes, bytes]]:
    return [(name.encode(), value.encode()) for name, value in headers.items()]

"""Where a picture arrives. It has lines of its own, so no vote, post or page waits behind it."""

import asyncio
import re
from contextlib import AsyncExitStack
from typing import Any

from django.conf import settings

from mafiasite.limits.lines import Lines
from mafiasite.limits.senders import Senders

Message = dict[str, Any]

# Each runs a process that may take a core and some hundreds of megabytes.
ENCODED_AT_ONCE = 2
# Django keeps a body on disk as it arrives. One that has stalled leaves room for another try.
ARRIVING_FROM_EACH = 4
# A phone that has lost its signal never says so.
SILENT_SECONDS = 90


class Uploads:
    def __init__(self, pages: Any, otherwise: Any, paths: str, most_bytes: int) -> None:
        """A user's form with a file, sent to one of the `paths`, goes straight to `pages`."""
        self._pages, self._otherwise = pages, otherwise
        self._paths, self._most = re.compile(paths), most_bytes
        self._lines, self._senders = Lines(), Senders()

    async def __call__(self, scope: Message, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        has_file = headers.get(b"content-type", b"").startswith(b"multipart/form-data")
        is_upload = has_file and scope["method"] == "POST" and self._paths.fullmatch(scope["path"])
        user_id = await self._senders.user_id(scope) if is_upload else None
        if user_id is None:
            await self._otherwise(scope, receive, send)
            return
        declared = headers.get(b"content-length", b"")
        too_long = declared.isdigit() and (len(declared) > 18 or int(declared) > self._most)
        # Its words come before its file, so the page can still refuse it and hand them back.
        wanted = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if too_long else self._most
        async with self._lines.turn(("arriving", user_id), ARRIVING_FROM_EACH):
            upload = _Upload(self._lines, user_id, wanted, receive, send)
            async with upload.turns:
                await self._pages(scope, upload.receive, upload.send)


class _Upload:
    """One request, which takes its turn only from the end of its body to the start of its reply."""

    def __init__(self, lines: Lines, user_id: int, wanted: int, receive: Any, send: Any) -> None:
        self._lines, self._user_id, self._wanted = lines, user_id, wanted
        self._receive, self._send = receive, send
        self._arrived = False
        self._answered = asyncio.Event()
        self.turns = AsyncExitStack()

    async def receive(self) -> Message:
        if self._arrived:
            return await self._hang_up()
        try:
            async with asyncio.timeout(SILENT_SECONDS):
                message: Message = await self._receive()
        except TimeoutError:
            return {"type": "http.disconnect"}  # On which Django drops the request in silence.
        if message["type"] != "http.request":
            return message
        self._wanted -= len(message.get("body", b""))
        if message.get("more_body") and self._wanted >= 0:
            return message
        self._arrived = True
        await self.turns.enter_async_context(self._lines.turn(self._user_id))
        await self.turns.enter_async_context(self._lines.turn("everyone", ENCODED_AT_ONCE))
        return message | {"more_body": False}

    async def send(self, message: Message) -> None:
        await self.turns.aclose()
        self._answered.set()
        await self._send(message)

    async def _hang_up(self) -> Message:
        """Not before the reply, or a sender could end their turn and leave an encoder running."""
        await self._answered.wait()
        message: Message = await self._receive()
        while message["type"] == "http.request":  # The rest of a body that was cut short.
            message = await self._receive()
        return message

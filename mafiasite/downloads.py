"""Sends a long file a part at a time, so that its size costs no memory."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.db import close_old_connections
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header


class Download(StreamingHttpResponse):
    def __init__(self, parts: Iterator[str], content_type: str, filename: str) -> None:
        super().__init__(parts, content_type=content_type)
        self["Content-Disposition"] = content_disposition_header(True, filename) or "attachment"

    async def __aiter__(self) -> AsyncIterator[bytes]:
        """Under ASGI, Django would gather all the parts before it sent the first."""
        parts = iter(self)
        while (part := await sync_to_async(_next_part)(parts)) is not None:
            yield part


def _next_part(parts: Iterator[bytes]) -> bytes | None:
    try:
        return next(parts, None)
    finally:
        # A slow reader must not hold one of the pool's connections.
        close_old_connections()

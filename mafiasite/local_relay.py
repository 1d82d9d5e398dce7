"""Channels' in-memory layer, for a site with one process and no Redis."""

import time
from contextlib import suppress
from typing import Any

from channels.exceptions import ChannelFull
from channels.layers import InMemoryChannelLayer

TIDY_SECONDS = 5


class LocalRelay(InMemoryChannelLayer):
    _tidy_at = 0.0

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        """Without Channels' task for each reader."""
        for channel in list(self.groups.get(group, ())):
            with suppress(ChannelFull):
                await self.send(channel, message)

    def _clean_expired(self) -> None:
        """Channels walks every socket for each frame that any one of them takes."""
        if time.monotonic() >= self._tidy_at:
            self._tidy_at = time.monotonic() + TIDY_SECONDS
            super()._clean_expired()  # type: ignore[misc]

"""Channels' in-memory layer, for a site with one process and no Redis."""

import time

from channels.layers import InMemoryChannelLayer

TIDY_SECONDS = 5


class LocalRelay(InMemoryChannelLayer):
    _tidy_at = 0.0

    def _clean_expired(self) -> None:
        """Channels walks every socket for each frame that any one of them takes."""
        if time.monotonic() >= self._tidy_at:
            self._tidy_at = time.monotonic() + TIDY_SECONDS
            super()._clean_expired()  # type: ignore[misc]

"""Celery beat's scheduler. It lives in memory, since a tick has nothing worth keeping."""

from typing import Any

from celery.beat import Scheduler
from django.conf import settings

# Only a worker drops an expired tick, so with none running they would fill Redis.
MOST_WAITING = 20


class Ticker(Scheduler):
    def apply_async(
        self, entry: Any, producer: Any = None, advance: bool = True, **kwargs: Any
    ) -> Any:
        sent = None
        if self._waiting() < MOST_WAITING:
            sent = super().apply_async(entry, producer, advance, **kwargs)
        # Beat answers no ping, so its health check reads the age of this file.
        (settings.DATA_DIR / "beat-tick").touch()
        return sent

    def _waiting(self) -> int:
        channel: Any = self.connection.default_channel
        return int(channel.queue_declare(self.app.conf.task_default_queue).message_count)

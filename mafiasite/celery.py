"""Celery drives deadlines and mail when REDIS_URL is set: `celery -A mafiasite worker`, `beat`."""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafiasite.settings")

app = Celery("mafiasite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    # Deadlines are columns that a sweep looks at, because Redis redelivers a task with a long ETA.
    # Ticks expire, so that a worker that was away does not come back to thousands of them.
    beat_schedule={
        "sweep": {"task": "games.tasks.sweep", "schedule": 1.0, "options": {"expires": 5}},
        "inbox": {"task": "games.inbox.tasks.tick", "schedule": 5.0, "options": {"expires": 5}},
        "odds": {
            "task": "games.practice.tasks.start_odds",
            "schedule": 2.0,
            "options": {"expires": 5},
        },
    },
    beat_scheduler="celery.beat:Scheduler",  # In memory: a tick has nothing worth keeping.
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    worker_hijack_root_logger=False,
)
app.autodiscover_tasks()


@signals.beat_init.connect
def _report_ticks(**_: Any) -> None:
    signals.after_task_publish.connect(_touch_tick_file)


def _touch_tick_file(**_: Any) -> None:
    """Beat answers no ping, so its health check reads the age of this file."""
    (settings.DATA_DIR / "beat-tick").touch()

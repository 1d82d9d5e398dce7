"""Celery drives deadlines and mail when REDIS_URL is set: `celery -A mafiasite worker`, `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafiasite.settings")

app = Celery("mafiasite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    # Deadlines are columns that a sweep looks at, because Redis redelivers a task with a long ETA.
    # Ticks expire, so that a worker that was away does not act on old ones.
    beat_schedule={
        "sweep": {"task": "games.tasks.sweep", "schedule": 1.0, "options": {"expires": 5}},
        "inbox": {"task": "games.inbox.tasks.tick", "schedule": 5.0, "options": {"expires": 5}},
        "odds": {
            "task": "games.practice.tasks.start_odds",
            "schedule": 2.0,
            "options": {"expires": 5},
        },
    },
    beat_scheduler="mafiasite.beat:Ticker",
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    worker_hijack_root_logger=False,
)
app.autodiscover_tasks()

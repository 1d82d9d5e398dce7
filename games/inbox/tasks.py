from celery import shared_task

from games.inbox import ticks


@shared_task
def tick() -> None:
    ticks.tick()

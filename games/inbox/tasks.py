from celery import shared_task

from games.inbox import rounds


@shared_task
def tick() -> None:
    rounds.tick()

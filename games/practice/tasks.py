from celery import shared_task

from games.practice import runner


@shared_task
def start_odds() -> None:
    runner.start_next()

from celery import shared_task

from games.core import deadlines


@shared_task
def sweep() -> None:
    deadlines.sweep(via="celery")

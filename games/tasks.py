from celery import shared_task

from games.actions import deadlines


@shared_task
def sweep() -> None:
    deadlines.sweep(via="celery")

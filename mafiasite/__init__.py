"""The Django project: settings, servers and accounts. The game itself is in `games`."""

# Imported here so that every process binds shared tasks to our Celery app.
from mafiasite.celery import app as celery_app

__all__ = ["celery_app"]

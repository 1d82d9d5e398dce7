"""The inbox's clock: Celery turns it, and the web process does when Celery is absent or silent."""

import logging
import threading
from datetime import timedelta

from django.conf import settings
from django.db import connections

from games.core.outages import running_since
from games.core.sweeper import celery_is_sweeping
from games.inbox import outbox
from games.inbox.models import Letter, Note
from games.inbox.reminders import remind
from mafiasite.accounts import mails as account_mails
from mafiasite.accounts.models import AccountMail
from mafiasite.outbox import forget_old
from mafiasite.repeating import repeat

logger = logging.getLogger(__name__)

TICK_SECONDS = 5
NOTES_KEPT = timedelta(days=90)

_courier_is_out = threading.Lock()


async def tick_forever() -> None:
    await repeat(tick_unless_celery_does, TICK_SECONDS, logger, "Reminders and mail")


def tick_unless_celery_does() -> threading.Thread | None:
    return None if celery_is_sweeping() else tick()


def tick() -> threading.Thread | None:
    """Returns the courier, if it sent one out.

    Mail gets a thread of its own, one a process: a slow mail server would otherwise hold the
    worker that the next deadline needs.
    """
    remind()
    _forget_old_news()
    if not (settings.MAIL_ENABLED and (account_mails.due().exists() or outbox.due().exists())):
        return None
    if not _courier_is_out.acquire(blocking=False):
        return None
    courier = threading.Thread(target=_carry, name="courier", daemon=True)
    try:
        courier.start()
    except RuntimeError:
        _courier_is_out.release()
        raise
    return courier


def _carry() -> None:
    try:
        account_mails.deliver()  # First, since somebody is waiting for these.
        outbox.deliver()
    except Exception:
        logger.exception("The outbox failed, and will be tried again")
    finally:
        _courier_is_out.release()
        connections.close_all()


def _forget_old_news() -> None:
    notes = Note.objects.filter(created_at__lt=running_since(NOTES_KEPT))
    # Asked first, because on SQLite even an empty delete queues for the write lock.
    if notes.exists():
        notes.delete()
    forget_old(Letter.objects.all())
    forget_old(AccountMail.objects.all())

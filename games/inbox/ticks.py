"""The inbox's clock: Celery turns it, and the web process does when Celery is absent or silent."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import connections

from games.core.outages import running_since
from games.core.sweeper import celery_is_sweeping
from games.inbox import outbox
from games.inbox.discord import courier as webhooks
from games.inbox.discord.counts import queue_counts
from games.inbox.models import Letter, Note
from games.inbox.push import courier as pushes
from games.inbox.push import devices
from games.inbox.reminders import remind
from games.play.signups import queue
from mafiasite.accounts import mails as account_mails
from mafiasite.accounts.models import AccountMail
from mafiasite.outbox import forget_old
from mafiasite.repeating import repeat

logger = logging.getLogger(__name__)

TICK_SECONDS = 5
NOTES_KEPT = timedelta(days=90)

_mail_is_out = threading.Lock()
_pushes_are_out = threading.Lock()
_webhooks_are_out = threading.Lock()


async def tick_forever() -> None:
    await repeat(tick_unless_celery_does, TICK_SECONDS, logger, "Reminders and mail")


def tick_unless_celery_does() -> threading.Thread | None:
    return None if celery_is_sweeping() else tick()


def tick() -> threading.Thread | None:
    """Returns the courier of mail, or else that of pushes or of webhooks, if it sent one out."""
    remind()
    _forget_old_news()
    has_mail = settings.MAIL_ENABLED and (account_mails.due().exists() or outbox.due().exists())
    mailing = _send_out(_deliver_mail, _mail_is_out) if has_mail else None
    pushing = _send_out(pushes.deliver, _pushes_are_out) if pushes.due().exists() else None
    queue_counts()
    posting = _send_out(webhooks.deliver, _webhooks_are_out) if webhooks.due().exists() else None
    queue.advance()
    return mailing or pushing or posting


def _send_out(deliver: Callable[[], None], is_out: threading.Lock) -> threading.Thread | None:
    """Each channel gets a thread of its own, one a process.

    A slow server would otherwise hold up the other channels, and the worker that a deadline needs.
    """
    if not is_out.acquire(blocking=False):
        return None
    courier = threading.Thread(target=_carry, args=(deliver, is_out), name="courier", daemon=True)
    try:
        courier.start()
    except RuntimeError:
        is_out.release()
        raise
    return courier


def _carry(deliver: Callable[[], None], is_out: threading.Lock) -> None:
    try:
        deliver()
    except Exception:
        logger.exception("The outbox failed, and will be tried again")
    finally:
        is_out.release()
        connections.close_all()


def _deliver_mail() -> None:
    account_mails.deliver()  # First, since somebody is waiting for these.
    outbox.deliver()


def _forget_old_news() -> None:
    notes = Note.objects.filter(created_at__lt=running_since(NOTES_KEPT))
    # Asked first, because on SQLite even an empty delete queues for the write lock.
    if notes.exists():
        notes.delete()
    forget_old(Letter.objects.all())
    forget_old(AccountMail.objects.all())
    webhooks.forget_old()
    devices.forget_logged_out()

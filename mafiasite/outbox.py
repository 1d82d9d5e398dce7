"""How mail and pushes leave: each waits in a row, for a courier to claim it and send it or retry.

A row says what to write, and the words are put together as it goes, so none holds a link.
No transaction is open while another server is being waited for.
"""

import enum
import logging
import smtplib
import uuid
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.core.mail import EmailMessage
from django.db import models
from django.db.models import Max, QuerySet
from django.utils import timezone

from mafiasite.address import site_url
from mafiasite.branding.current import site_name
from mafiasite.logs import describe

logger = logging.getLogger(__name__)

FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP = timedelta(days=3)
CLAIM = timedelta(minutes=5)
ROUND = 500


class Outgoing(models.Model):
    """A row of the outbox. A bundle is the rows that leave as one mail or push."""

    created_at = models.DateTimeField(db_index=True)
    due_at = models.DateTimeField()
    failures = models.PositiveSmallIntegerField(default=0)
    # A courier's claim. It lapses, so that one who dies while sending loses nothing.
    claim = models.UUIDField(null=True)
    claimed_until = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True


Row = TypeVar("Row", bound=Outgoing)


class Outcome(enum.Enum):
    SENT = enum.auto()
    REFUSED = enum.auto()
    DELAYED = enum.auto()
    # Delayed too, and nothing else for that server is worth trying for now.
    SERVER_DOWN = enum.auto()


def unclaimed(rows: QuerySet[Row]) -> QuerySet[Row]:
    return rows.filter(sent_at=None).exclude(claimed_until__gt=timezone.now())


def due(rows: QuerySet[Row]) -> QuerySet[Row]:
    return unclaimed(rows).filter(due_at__lte=timezone.now()).order_by("due_at", "pk")


def is_ready(bundle: QuerySet[Row]) -> bool:
    """Whether some of it is due, and no other courier has any."""
    taken = bundle.filter(sent_at=None, claimed_until__gt=timezone.now())
    return not taken.exists() and due(bundle).exists()


def claim(bundle: QuerySet[Row]) -> QuerySet[Row]:
    """Takes those that wait for a retry too, so that old news never follows new."""
    mark = uuid.uuid4()
    unclaimed(bundle).update(claim=mark, claimed_until=timezone.now() + CLAIM)
    return bundle.filter(claim=mark)


def message(
    to: str, subject: str, body: str, headers: dict[str, str] | None = None
) -> EmailMessage:
    standard = {
        # Django's own would give away the machine's name.
        "Message-ID": f"<{uuid.uuid4().hex}@{urlsplit(site_url()).hostname}>",
        "Auto-Submitted": "auto-generated",
    }
    # A mail reader would decode "=?utf-8?...?=" in a title as if the site had encoded it.
    subject = f"[{site_name()}] {subject}".replace("=?", "= ?")
    return EmailMessage(subject, body, to=[to], headers=standard | (headers or {}))


def send(claimed: QuerySet[Row], compose: Callable[[], EmailMessage]) -> Outcome:
    try:
        compose().send()
    except Exception as error:
        return settle(claimed, _read_failure(error))
    return settle(claimed, Outcome.SENT)


def settle(claimed: QuerySet[Row], outcome: Outcome) -> Outcome:
    if outcome is Outcome.SENT:
        claimed.update(sent_at=timezone.now())
    elif outcome is Outcome.REFUSED:
        claimed.delete()
    else:
        failures = claimed.aggregate(most=Max("failures"))["most"] or 0
        wait = min(FIRST_RETRY * 2 ** min(failures, 10), LONGEST_RETRY)
        claimed.update(failures=failures + 1, due_at=timezone.now() + wait, claimed_until=None)
    return outcome


def forget_old(rows: QuerySet[Any]) -> None:
    old = rows.filter(created_at__lt=timezone.now() - GIVE_UP)
    # Asked first, because on SQLite even an empty delete queues for the write lock.
    if old.exists():
        if unsent := old.filter(sent_at=None).count():
            logger.warning("Gave up on %s letters. Check EMAIL_URL.", unsent)
        old.delete()


def _read_failure(error: Exception) -> Outcome:
    # Never the server's words, which can hold an address that staff may not see.
    code = _reply_code(error)
    fault = f"{describe(error)} {code or ''}".strip()
    about_this_mail = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
    if about_this_mail and code >= 500:
        logger.warning("A mail was refused for good (%s)", fault)
        return Outcome.REFUSED
    logger.warning(
        "Mail could not be sent (%s), and will be tried again. Check EMAIL_URL and"
        " MAFIASITE_MAIL_FROM with `mafiasite sendtestemail ADDRESS`.",
        fault,
    )
    is_down = isinstance(error, OSError) and not about_this_mail
    return Outcome.SERVER_DOWN if is_down else Outcome.DELAYED


def _reply_code(error: Exception) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min((code for code, _ in error.recipients.values()), default=0)
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0

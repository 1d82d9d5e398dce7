"""Sends what is due. No transaction is open while the mail server is being waited for."""

import logging
import smtplib
import uuid
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import Max, QuerySet
from django.utils import timezone

from games.inbox.deadlines import public_deadlines
from games.inbox.mails import compose
from games.inbox.models import Kind, Letter, Preferences
from games.inbox.reminders import LONGEST_LEAD, NEW_DEADLINE

logger = logging.getLogger(__name__)

# After a mail of one of these kinds, the next waits this long and carries all that came meanwhile.
BURSTY = {Kind.MENTION, Kind.VOTE, Kind.LINE}
QUIET = timedelta(hours=1)
FIRST_RETRY = timedelta(minutes=1)
LONGEST_RETRY = timedelta(hours=1)
GIVE_UP = timedelta(days=3)
CLAIM = timedelta(minutes=5)
ROUND = 500


def due() -> QuerySet[Letter]:
    return _unclaimed(Letter.objects.filter(due_at__lte=timezone.now()))


def deliver() -> None:
    """Safe to run anywhere, any number at once."""
    if not settings.MAIL_ENABLED:
        return
    waiting = due().order_by("due_at", "pk").values_list("user_id", "game_id", "kind")
    for user_id, game_id, kind in dict.fromkeys(waiting[:ROUND]):
        letters = _claim(Letter.objects.filter(user_id=user_id, game_id=game_id, kind=kind), kind)
        if letters and not _send(letters):
            return


def _unclaimed(letters: QuerySet[Letter]) -> QuerySet[Letter]:
    return letters.filter(sent_at=None).exclude(claimed_until__gt=timezone.now())


def _claim(bundle: QuerySet[Letter], kind: str) -> list[Letter]:
    """Takes those that wait for a retry too, so that old news never follows new."""
    now, claim = timezone.now(), uuid.uuid4()
    if bundle.filter(sent_at=None, claimed_until__gt=now).exists():
        return []
    if not _unclaimed(bundle).filter(due_at__lte=now).exists():
        return []
    last_sent = bundle.aggregate(last=Max("sent_at"))["last"]
    if kind in BURSTY and last_sent and now < last_sent + QUIET:
        _unclaimed(bundle).update(due_at=last_sent + QUIET)
        return []
    _unclaimed(bundle).update(claim=claim, claimed_until=now + CLAIM)
    claimed = bundle.filter(claim=claim).select_related("user", "game__phase")
    return list(claimed.defer("game__state", "game__phase__last_state").order_by("pk"))


def _send(letters: Sequence[Letter]) -> bool:
    """Returns whether the mail server is worth trying for the next bundle."""
    rows = Letter.objects.filter(pk__in=[letter.pk for letter in letters])
    if not _still_wanted(letters[-1]):
        rows.delete()
        return True
    try:
        compose(letters).send()
    except Exception as error:
        # Never the error's text, which can hold an address that staff may not see.
        code = _reply_code(error)
        fault = f"{type(error).__name__} {code or ''}".strip()
        about_this_mail = isinstance(error, smtplib.SMTPRecipientsRefused | smtplib.SMTPDataError)
        if about_this_mail and code >= 500:
            logger.warning("Mail to user %s was refused for good (%s)", letters[0].user_id, fault)
            rows.delete()
        else:
            logger.warning("Mail could not be sent (%s), and will be tried again", fault)
            failures = max(letter.failures for letter in letters)
            wait = min(FIRST_RETRY * 2 ** min(failures, 10), LONGEST_RETRY)
            rows.update(failures=failures + 1, due_at=timezone.now() + wait, claimed_until=None)
        return about_this_mail or not isinstance(error, OSError)
    rows.update(sent_at=timezone.now())
    return True


def _still_wanted(letter: Letter) -> bool:
    user, game = letter.user, letter.game
    preferences = Preferences.objects.filter(user=user).first() or Preferences()
    if not (user.is_active and _is_address(user.email)) or letter.kind in preferences.mail_off:
        return False
    if letter.kind != Kind.DEADLINE:
        return True
    now = timezone.now()
    near = public_deadlines().filter(due_at__range=(now, now + LONGEST_LEAD * NEW_DEADLINE))
    return letter.phase_id == game.phase_id and near.filter(game=game).exists()


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True


def _reply_code(error: Exception) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min((code for code, _ in error.recipients.values()), default=0)
    return error.smtp_code if isinstance(error, smtplib.SMTPResponseException) else 0

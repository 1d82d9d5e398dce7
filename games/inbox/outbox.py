"""Mails the news of games that is due, through `mafiasite.outbox`."""

from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db.models import QuerySet

from games.inbox import bundles
from games.inbox.mails import compose
from games.inbox.models import Letter
from mafiasite import outbox

QUIET = timedelta(hours=1)


def due() -> QuerySet[Letter]:
    return outbox.due(Letter.objects.filter(device=None))


def deliver() -> None:
    """Safe to run anywhere, any number at once."""
    if not settings.MAIL_ENABLED:
        return
    waiting = due().values_list("user_id", "game_id", "kind")
    for user_id, game_id, kind in dict.fromkeys(waiting[: outbox.ROUND]):
        bundle = Letter.objects.filter(user_id=user_id, game_id=game_id, kind=kind, device=None)
        letters = bundles.claim(bundle, kind, QUIET)
        if letters and _send(letters) is outbox.Outcome.SERVER_DOWN:
            return


def _send(letters: Sequence[Letter]) -> outbox.Outcome | None:
    rows, last = bundles.rows_of(letters), letters[-1]
    if not (_is_address(last.user.email) and bundles.still_wanted(last)):
        rows.delete()
        return None
    return outbox.send(rows, lambda: compose(letters))


def _is_address(text: str) -> bool:
    try:
        validate_email(text)
    except ValidationError:
        return False
    return True

"""Sends the news of games that is due, through `mafiasite.outbox`."""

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
from mafiasite import outbox

# After a mail of one of these kinds, the next waits this long and carries all that came meanwhile.
BURSTY = {Kind.MENTION, Kind.VOTE, Kind.LINE}
QUIET = timedelta(hours=1)


def due() -> QuerySet[Letter]:
    return outbox.due(Letter.objects.all())


def deliver() -> None:
    """Safe to run anywhere, any number at once."""
    if not settings.MAIL_ENABLED:
        return
    waiting = due().values_list("user_id", "game_id", "kind")
    for user_id, game_id, kind in dict.fromkeys(waiting[: outbox.ROUND]):
        letters = _claim(Letter.objects.filter(user_id=user_id, game_id=game_id, kind=kind), kind)
        if letters and _send(letters) is outbox.Outcome.SERVER_DOWN:
            return


def _claim(bundle: QuerySet[Letter], kind: str) -> list[Letter]:
    if not outbox.is_ready(bundle):
        return []
    last_sent = bundle.aggregate(last=Max("sent_at"))["last"]
    if kind in BURSTY and last_sent and timezone.now() < last_sent + QUIET:
        outbox.unclaimed(bundle).update(due_at=last_sent + QUIET)
        return []
    claimed = outbox.claim(bundle).select_related("user", "game__phase")
    return list(claimed.defer("game__state", "game__phase__last_state").order_by("pk"))


def _send(letters: Sequence[Letter]) -> outbox.Outcome | None:
    rows = Letter.objects.filter(pk__in=[letter.pk for letter in letters])
    if not _still_wanted(letters[-1]):
        rows.delete()
        return None
    return outbox.send(rows, lambda: compose(letters))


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

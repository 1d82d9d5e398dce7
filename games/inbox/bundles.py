"""Letters that leave together, as one mail or one push."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.inbox.deadlines import public_deadlines
from games.inbox.models import Kind, Letter, Preferences
from games.inbox.reminders import LONGEST_LEAD, NEW_DEADLINE
from mafiasite import outbox

# After one of these kinds has left, the next waits a while and carries all that came meanwhile.
BURSTY = {Kind.MENTION, Kind.VOTE, Kind.LINE, Kind.REVIEW, Kind.STAFF}


def claim(bundle: QuerySet[Letter], kind: str, quiet: timedelta) -> list[Letter]:
    if not outbox.is_ready(bundle):
        return []
    last_sent = bundle.aggregate(last=Max("sent_at"))["last"]
    if kind in BURSTY and last_sent and timezone.now() < last_sent + quiet:
        outbox.unclaimed(bundle).update(due_at=last_sent + quiet)
        return []
    claimed = outbox.claim(bundle).select_related("user", "device", "game__phase")
    return list(claimed.defer("game__state", "game__phase__last_state").order_by("pk"))


def rows_of(letters: Sequence[Letter]) -> QuerySet[Letter]:
    return Letter.objects.filter(pk__in=[letter.pk for letter in letters])


def still_wanted(letter: Letter) -> bool:
    user, game = letter.user, letter.game
    preferences = Preferences.objects.filter(user=user).first() or Preferences()
    off = preferences.push_off if letter.device_id else preferences.mail_off
    if not user.is_active or letter.kind in off:
        return False
    if game is None:
        return True
    if letter.kind == Kind.SIGNUPS:
        return preferences.follows_signups and game.in_signup and not game.unlisted
    if letter.kind != Kind.DEADLINE:
        return True
    now = timezone.now()
    near = public_deadlines().filter(due_at__range=(now, now + LONGEST_LEAD * NEW_DEADLINE))
    return letter.phase_id == game.phase_id and near.filter(game=game).exists()

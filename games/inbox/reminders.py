"""One reminder for each public deadline, the same for every living player."""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.core import hooks
from games.core.locked_game import LockedGame
from games.core.outages import make_up_for_outage
from games.inbox.deadlines import public_deadlines
from games.inbox.leaving import News
from games.inbox.models import Kind, Reminder
from games.inbox.telling import tell
from games.models import Game
from games.table import users_of
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.text.words import duration

logger = logging.getLogger(__name__)

LONGEST_LEAD = timedelta(hours=4)
# With less notice than this, whoever is playing is already looking at the clock.
SHORTEST_LEAD = timedelta(minutes=2)
# A deadline is a new one once the time left is this many leads. A pause adds no time left.
NEW_DEADLINE = 1.5


def wind(locked: LockedGame, hours: float) -> None:
    """The engine has set the phase's clock, for a new phase or for a tie."""
    if deadline := locked.game.deadlines.filter(clock=PHASE_CLOCK).first():
        fresh = {"lead": _lead(timedelta(hours=hours)), "given": False}
        Reminder.objects.update_or_create(deadline=deadline, defaults=fresh)


def remind() -> None:
    """Safe to run anywhere, any number at once: a game to a transaction, skipping locked ones."""
    make_up_for_outage()  # Or a deadline that is about to move away would look near.
    now = timezone.now()
    # Nearly all of them, for which nothing can change until their last hours.
    far_off = Q(lead=LONGEST_LEAD, given=False, deadline__due_at__gt=now + LONGEST_LEAD)
    known = Reminder.objects.exclude(far_off).in_bulk()
    waiting = Reminder.objects.filter(far_off, deadline=OuterRef("pk"))
    for deadline in public_deadlines().filter(~Exists(waiting)).order_by("due_at", "game_id"):
        if not _advance(known.get(deadline.pk), deadline.due_at - now):
            continue
        try:
            with transaction.atomic():
                unlocked = Game.objects.select_for_update(skip_locked=True)
                if game := unlocked.filter(pk=deadline.game_id).first():
                    _remind(LockedGame(game))
        except Exception:
            logger.exception("Game %s could not be reminded of its deadline", deadline.game_id)


def _remind(locked: LockedGame) -> None:
    """Reads everything again under the game's lock, so each reminder comes exactly once."""
    deadline = public_deadlines().filter(game=locked.game).first()
    if deadline is None:
        return
    left = deadline.due_at - locked.now
    change = _advance(Reminder.objects.filter(deadline=deadline).first(), left)
    if change is None:
        return
    change.deadline = deadline
    change.save()
    if change.given:
        minutes = max(1, round(left / timedelta(minutes=1)))
        text = f"{locked.game.phase} ends in {duration(minutes / 60)}."
        if locked.state.phase.kind == "night" and locked.state.house.night_ends == "everyone":
            text += " Send your order or go to sleep, if you have not."
        living = users_of(player for player in locked.players if player.alive)
        tell(locked, living, News(Kind.DEADLINE, text))
        hooks.deadline_near.send(None, locked=locked)


def _advance(reminder: Reminder | None, left: timedelta) -> Reminder | None:
    """What the reminder becomes with this much time left; None if it stays as it is."""
    if left <= timedelta():
        return None
    if reminder is None or _lead(left) > reminder.lead:
        return Reminder(lead=_lead(left))
    if reminder.given:
        return Reminder(lead=reminder.lead) if left > reminder.lead * NEW_DEADLINE else None
    if left <= reminder.lead and reminder.lead >= SHORTEST_LEAD:
        return Reminder(lead=reminder.lead, given=True)
    return None


def _lead(length: timedelta) -> timedelta:
    return min(length / 4, LONGEST_LEAD)

"""The only deadlines that reminders, mail and calendars may follow."""

from django.db.models import QuerySet

from games.models import Deadline, Game
from rules_engine.game.state import PHASE_CLOCK


def public_deadlines() -> QuerySet[Deadline]:
    """The phase's own clock, which every page shows. Any other can depend on a role.

    While dawn is held, nothing is due from anyone.
    """
    return Deadline.objects.filter(
        clock=PHASE_CLOCK,
        game__status=Game.Status.RUNNING,
        game__paused_at=None,
        game__held_turn="",
    )

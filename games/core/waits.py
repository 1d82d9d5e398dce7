"""While play waits for a last shot, the phase's deadline is that of the wait."""

from games.core.locked_game import LockedGame
from rules_engine import events
from rules_engine.game.state import PHASE_CLOCK


def begin_wait(locked: LockedGame, event: events.WaitBegan) -> None:
    """Before the wait's own deadline is stored."""
    game = locked.game
    # A turn of its own, so that a late press of "End the day" cannot end the wait instead.
    game.voting = "wait"
    if not event.mid_phase:
        # An undo goes back to before the vote or the dawn, not to the wait that came of it.
        game.phases.filter(ended_at=None, last_state__isnull=True).update(last_state=game.state)
    elif not event.again:
        deadline = game.deadlines.get(clock=PHASE_CLOCK)
        deadline.set_aside = deadline.due_at - (game.paused_at or locked.now)
        deadline.save(update_fields=["set_aside"])


def end_wait(locked: LockedGame, event: events.WaitEnded) -> None:
    """A phase that was cut into gets back the time that it had left."""
    game = locked.game
    deadline = game.deadlines.get(clock=PHASE_CLOCK)
    if event.mid_phase and deadline.set_aside is not None:
        voting = locked.state.voting
        game.voting = "" if voting in ("single", "last_words") else voting
        deadline.due_at = (game.paused_at or locked.now) + deadline.set_aside
        deadline.set_aside = None
        deadline.save(update_fields=["due_at", "set_aside"])

"""A held dawn: orders close on time, and the result waits for the host, though not for ever.

While it is held, the phase's deadline is the limit of the wait. So a pause, an outage and the sweep
treat it as they do any deadline. The engine holds a dusk itself, and the site then treats it alike.
"""

from datetime import timedelta

from games.core import hooks, notices
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import attempt, store_step
from games.core.timekeeping import schedule_of
from games.models import Game
from rules_engine import Expire
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK
from rules_engine.lengths import hours_after_vote
from rules_engine.rules.short_days import within_reason
from rules_engine.text.words import duration

EVERY_NIGHT = "every"


def reach_deadline(locked: LockedGame, clock: str = PHASE_CLOCK) -> None:
    hours = _hours_to_hold(locked) if clock in (PHASE_CLOCK, GRACE_CLOCK) else None
    if hours:
        _hold(locked, hours)
    else:
        store_step(locked, Expire(clock), attempt(locked, Expire(clock)))


def _hours_to_hold(locked: LockedGame) -> float | None:
    """Decided without a look at the orders, so that a hold says nothing about them."""
    state = locked.state
    if state.wait:
        return None
    if locked.game.result_held or not state.phase.has_orders or hours_after_vote(state):
        return None
    if state.phase.has_votes and state.dusk_hours:
        return None  # The round is held at dusk, and one wait is enough.
    schedule = schedule_of(locked.game)
    wanted = schedule is not None and schedule.hold in (EVERY_NIGHT, str(state.phase))
    return within_reason(state.house, schedule.hold_hours) if schedule and wanted else None


def _hold(locked: LockedGame, hours: float) -> None:
    game = locked.game
    game.held_turn = game.turn
    game.save(update_fields=["held_turn"])
    game.deadlines.exclude(clock=PHASE_CLOCK).delete()
    game.deadlines.update(due_at=locked.now + timedelta(hours=hours))
    limit = duration(hours)
    if locked.state.house.rounds:
        heading, closed = "The result is awaited", "Votes and orders have closed. The result"
    else:
        heading, closed = "Dawn is awaited", "Orders have closed. Dawn"
    notices.announce(locked, heading, f"{closed} will come within {limit}.")
    tell_host_of_hold(locked, hours)
    hooks.dawn_held.send(None, locked=locked)


def tell_host_of_hold(locked: LockedGame, hours: float) -> None:
    phase, limit = locked.game.phase, duration(hours)
    words = f"The end of {phase} was held, for {limit} at most."
    locked.log_host_act("HoldDawn", words, by_site=True)
    text = f"{phase} has closed and waits for you. It goes ahead by itself in {limit}."
    hooks.needs_host.send(None, locked=locked, text=text)


def require_held(game: Game) -> None:
    if not game.result_held:
        raise RefusedError("Nothing is being held: the votes or orders are still open.")
    if game.paused_at:
        raise RefusedError("The game is paused. Resume it first.")

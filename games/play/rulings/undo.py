"""Undoing the last phase change."""

import rules_engine
from games.core.consent import require_consent
from games.core.lock import Move
from games.core.refusals import FieldError, RefusedError
from games.play.rooms import making
from games.play.rulings.consequences import consequences
from games.play.rulings.repairs import carry_out, repairing
from games.play.rulings.undo_report import phase_before, state_of, taken_back
from rules_engine import Refusal
from rules_engine.rules.house_rules import MAX_HOURS
from rules_engine.text.words import duration


def undo(move: Move, hours: float, *, agreed: str | None = None) -> None:
    """The reopened phase lasts `hours` more. In a pause, they begin when the game resumes."""
    with repairing(move) as locked:
        if (phase := phase_before(locked)) is None:
            raise RefusedError("This is the first phase, so there is no change to undo.")
        if not 0 < hours <= MAX_HOURS:
            raise FieldError("length", f"Choose between 1 minute and {MAX_HOURS // 24} days.")
        outcome = rules_engine.reopen(locked.state, state_of(phase), hours)
        if isinstance(outcome, Refusal):
            raise RefusedError(outcome.message)
        undone, more = locked.game.phase, duration(hours)
        lines = [f"{undone} is undone, and {phase} reopens for {more}."]
        if outcome.state.dusk is not None:
            lines.append("Its voting stays closed, and its result waits for you again.")
        require_consent(
            [*lines, *consequences(locked, outcome), *taken_back(locked, phase)], agreed
        )
        locked.log_host_act("UndoPhase", f"Undid {undone}, and reopened {phase} for {more}.")
        rooms = making.plans_before(locked.game.log.filter(phase__gt=phase.pk, phase__undone=False))
        carry_out(locked, {"type": "Undo"}, outcome)
        making.put_back(locked, rooms)

"""A host's rulings on seats. One that waits can be taken back; one that acts at once asks first."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from games.core.consent import require_consent
from games.core.lock import Move
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.core.steps import attempt
from games.play.rulings.consequences import consequences, team_changes
from games.play.rulings.repairs import bring_in, carry_out, repairing
from games.table import Table
from rules_engine import Ruling, TakeBack, field_of, would_wait
from rules_engine.host.checks import refuse_ruling
from rules_engine.library.recasting import with_side
from rules_engine.rules.setup import Setup
from rules_engine.text.roles import SIDE_FLIPS


def rule(move: Move, ruling: Ruling, *, agreed: str | None = None) -> str:
    """Returns what to tell the host."""
    with repairing(move) as locked:
        return make_ruling(locked, ruling, agreed)


def make_ruling(
    locked: LockedGame, ruling: Ruling, agreed: str | None, warnings: Sequence[str] = ()
) -> str:
    """Inside a moderator's write. With `warnings`, even a ruling that waits asks first."""
    ruling = ruling.tidied()
    if ruling.flip and ruling.flip not in SIDE_FLIPS:
        ruling = replace(ruling, flip=bring_in(locked, ruling.flip, "flip"))
    if ruling.side:
        locked.state = with_side(locked.state, ruling.side, Setup.model_validate(locked.game.setup))
        locked.forget_names()
    if ruling in locked.state.rulings:
        raise RefusedError("That ruling is waiting already.")
    if refusal := refuse_ruling(locked.state, ruling):
        raise FieldError(field_of(refusal), refusal.message)
    outcome, words = attempt(locked, ruling), locked.narrator.ruling(ruling)
    if would_wait(locked.state, ruling):
        if warnings:
            require_consent([words, *warnings], agreed)
        when = moment_of(locked, ruling)
        done = f"{words} It waits for {when}, and no player knows of it yet."
        locked.log_host_act("MakeRuling", f"Ruled for {when}: {words}", seat=ruling.seat)
    else:
        lines = [
            *consequences(locked, outcome),
            *team_changes(locked, outcome.state, ruling.seat),
            *warnings,
            "This takes effect at once, and cannot be taken back.",
        ]
        require_consent(lines, agreed)
        done = f"{words} It has taken effect."
        locked.log_host_act("MakeRuling", f"Ruled at once: {words}", seat=ruling.seat)
    carry_out(locked, ruling, outcome)
    return done


def take_back(move: Move, key: str) -> str:
    with repairing(move) as locked:
        ruling = next((each for each in locked.state.rulings if key_of(each) == key), None)
        if ruling is None:
            raise RefusedError("That ruling no longer waits: it was taken back or replaced.")
        words = locked.narrator.ruling(ruling)
        locked.log_host_act("WithdrawRuling", f"Took back a ruling: {words}", seat=ruling.seat)
        carry_out(locked, TakeBack(ruling), attempt(locked, TakeBack(ruling)))
        return f"Taken back: {words}"


def key_of(ruling: Ruling) -> str:
    """Names it in a form. A place in the list would mean another one in a stale tab."""
    return hashlib.sha256(repr(ruling).encode()).hexdigest()[:16]


def moment_of(table: Table, ruling: Ruling) -> str:
    """What a waiting ruling waits for."""
    if ruling.kind == "flip":
        return f"{table.names[ruling.seat]}'s death"
    return f"the end of {table.state.phase.title}"

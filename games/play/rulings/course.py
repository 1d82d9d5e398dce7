"""A host's rulings on the course of a game: dusk, phases that are left out, and the ending."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.access.rights import may_cut_short
from games.core.consent import require_consent
from games.core.dawn import require_held
from games.core.lock import Move
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.core.steps import attempt, store_step
from games.play.clock.night import end_hold
from games.play.rulings.consequences import consequences
from games.play.rulings.repairs import repairing
from rules_engine import (
    Declare,
    Expire,
    HoldDusk,
    Outcome,
    ResumeVote,
    SetEndings,
    SkipNext,
    SkipPhase,
)
from rules_engine.phases import next_phase
from rules_engine.text.words import duration


def hold_dusk(move: Move, hours: float) -> None:
    """Every vote from now on, so that a hold says nothing about any one of them. 0 holds none."""
    with repairing(move) as locked:
        outcome = attempt(locked, HoldDusk(hours))
        if outcome.events:
            which = f"the result of every vote, for {duration(hours)} at most"
            locked.log_host_act("PlanDusk", f"Chose to hold {which if hours else 'no vote'}.")
            store_step(locked, HoldDusk(hours), outcome)


def go_ahead(move: Move, *, agreed: str | None = None) -> None:
    """Ends a held dawn or dusk."""
    with repairing(move) as locked:
        require_held(locked.game)
        state, happened = attempt(locked, Expire())
        public = Outcome(state, [event for event in happened if event.audience.public])
        require_consent(consequences(locked, public), agreed)
        end_hold(locked, move)


def resume_vote(move: Move, hours: float, *, agreed: str | None = None) -> None:
    with _steering(move) as locked:
        outcome, more = attempt(locked, ResumeVote(hours)), duration(hours)
        lines = [f"{locked.game.phase} goes on for {more}.", *consequences(locked, outcome)]
        require_consent(lines, agreed)
        locked.log_host_act("ReopenVote", f"Opened the voting again, for {more}.")
        store_step(locked, ResumeVote(hours), outcome)


def repeat_phase(move: Move, *, repeat: bool) -> str:
    """By leaving the next phase out. Until then it is a secret, and can be taken back."""
    with _steering(move) as locked:
        outcome = attempt(locked, SkipNext(repeat))
        between = next_phase(locked.state.house, locked.state.phase).title
        if outcome.events:
            chose = "leave out" if repeat else "keep"
            locked.log_host_act("PlanSkip", f"Chose to {chose} {between}.")
            store_step(locked, SkipNext(repeat), outcome)
        return f"{between} will be {'left out' if repeat else 'played'}."


def skip_phase(move: Move, *, agreed: str | None = None) -> None:
    with _steering(move) as locked:
        if locked.game.paused_at:
            raise RefusedError("The game is paused. Resume it before you skip the phase.")
        outcome = attempt(locked, SkipPhase())
        require_consent(consequences(locked, outcome), agreed)
        locked.log_host_act("CutPhase", f"Skipped the rest of {locked.game.phase}.")
        store_step(locked, SkipPhase(), outcome)


def set_endings(move: Move, *, automatic: bool, agreed: str | None = None) -> None:
    with _steering(move) as locked:
        outcome, switch = attempt(locked, SetEndings(automatic)), "on" if automatic else "off"
        if not outcome.events:
            raise RefusedError(f"Automatic endings are {switch} already.")
        require_consent([*consequences(locked, outcome), "The thread is told."], agreed)
        locked.log_host_act("SwitchEndings", f"Switched automatic endings {switch}.")
        store_step(locked, SetEndings(automatic), outcome)


def declare(move: Move, winners: Sequence[int], *, agreed: str | None = None) -> None:
    with _steering(move) as locked:
        if not all(0 <= seat < len(locked.players) for seat in winners):
            raise FieldError("winners", "There is no such player in this game.")
        command = Declare(tuple(sorted(set(winners))))
        outcome = attempt(locked, command)
        lines = [*consequences(locked, outcome), "Every role, action and ruling is revealed."]
        require_consent(lines, agreed)
        named = locked.narrator.everyone(command.winners) or "nobody"
        locked.log_host_act("DeclareWinners", f"Ended the game, and declared that {named} won.")
        store_step(locked, command, outcome)


@contextmanager
def _steering(move: Move) -> Iterator[LockedGame]:
    """These end phases and games, as calling a draw does, and so take that right too."""
    with repairing(move) as locked:
        if not may_cut_short(locked.viewer):
            raise RefusedError("Only a host who sees the secrets and runs the clock can do that.")
        yield locked

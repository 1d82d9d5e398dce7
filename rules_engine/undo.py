"""Going back to a phase that has ended."""

from rules_engine.engine import Outcome
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import GRACE_CLOCK, State
from rules_engine.game.step import Step
from rules_engine.phases import FIRST_DECISION_SHARE


def reopen(now: State, earlier: State, hours: float) -> Outcome | Refusal:
    """`earlier` is the state just before the step that ended a phase, which now gets `hours` more.

    That step is taken back with all that followed it, repairs included.
    """
    if now.ending:
        return Refusal.GAME_OVER
    step = Step(earlier)
    state = step.state
    state.rules = now.rules
    step.emit(events.Reopened(PUBLIC, state.phase, now.phase))
    for number, (then, since) in enumerate(zip(state.seats, now.seats, strict=True)):
        if then.alive and not since.alive:
            step.emit(events.Revived(PUBLIC, number))
        elif since.alive and not then.alive:
            step.emit(events.Died(PUBLIC, number, then.flip))
        if then.role != since.role:
            step.emit(events.RoleChanged(only(number, *_mates(state, number)), number, then.role))
    # What would end the phase again at once has to be earned again.
    state.ready = ()
    state.clocks.pop(GRACE_CLOCK, None)
    for name, clock in sorted(state.clocks.items()):
        share = 1 if clock.seat is None else FIRST_DECISION_SHARE
        step.set_clock(name, hours * share, clock)
    return Outcome(state, step.events)


def _mates(state: State, seat: int) -> list[int]:
    return [mate for mate in state.team(seat) if mate != seat]

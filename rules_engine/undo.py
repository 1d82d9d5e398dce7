"""Going back to a phase that has ended."""

from rules_engine.day.weights import shown_weights, true_weights
from rules_engine.engine import Outcome
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.items import tell_of_undo
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import GRACE_CLOCK, Seat, State
from rules_engine.game.step import Step
from rules_engine.moments import variants
from rules_engine.offers import shots_left
from rules_engine.phases import FIRST_DECISION_SHARE


def reopen(now: State, earlier: State, hours: float) -> Outcome | Refusal:
    """`earlier` is the state just before the step that ended a phase, which now gets `hours` more.

    That step is taken back with all that followed it, repairs included.
    """
    if now.ending:
        return Refusal.GAME_OVER
    step = Step(earlier)
    state = step.state
    state.rules, state.dusk_hours = now.rules, now.dusk_hours
    step.emit(events.Reopened(PUBLIC, state.phase, now.phase))
    for number, (then, since) in enumerate(zip(state.seats, now.seats, strict=True)):
        if then.alive and not since.alive:
            step.emit(events.Revived(PUBLIC, number))
        elif since.alive and not then.alive:
            step.emit(events.Died(PUBLIC, number, then.flip))
        if then.role != since.role:
            step.tell_role(number, then.role, [number, *_mates(state, number)])
        elif then.side != since.side:
            told = only(number, *_mates(state, number))
            step.emit(events.SideChanged(told, number, state.card_side(number)))
        if then.role == since.role:
            _tell_of_powers(step, number, since)
        tell_of_undo(step, number, since)
        left = [mate for mate in _mates(now, number) if state.gang(mate) != state.gang(number)]
        if left and now.gang(number) != state.gang(number):
            step.emit(events.LeftTeam(only(*left), number))
    _tell_of_weights(step, now)
    for variant in variants(state.house):
        variant.on_undo(step, now)
    # What would end the phase again at once has to be earned again.
    state.ready = ()
    state.clocks.pop(GRACE_CLOCK, None)
    for name, clock in sorted(state.clocks.items()):
        share = 1 if clock.seat is None else FIRST_DECISION_SHARE
        step.set_clock(name, hours * share, clock)
    return Outcome(state, step.events)


def _tell_of_powers(step: Step, seat: int, undone: Seat) -> None:
    held = step.state.seats[seat]
    for power in undone.powers:
        if not held.power(power.ability):
            step.emit(events.PowerLost(only(seat), seat, power.ability))
    for power in held.powers:
        left, other = shots_left(step.state, seat, power), undone.power(power.ability)
        if not other:
            step.emit(events.PowerGained(only(seat), seat, power.ability, left))
        elif left is not None and other.shots != power.shots:
            step.emit(events.ShotsChanged(only(seat), seat, power.ability, left))


def _tell_of_weights(step: Step, undone: State) -> None:
    """Whoever was told of a weight that a host gave is told that it is gone."""
    state = step.state
    shown, true = dict(shown_weights(state)), dict(true_weights(state))
    for seat in state.living:
        if dict(state.open_weights).get(seat) != dict(undone.open_weights).get(seat):
            step.emit(events.Weighed(PUBLIC, seat, shown.get(seat, 1)))
        if dict(state.secret_weights).get(seat) != dict(undone.secret_weights).get(seat):
            step.emit(events.Weighed(only(seat), seat, true.get(seat, 1)))


def _mates(state: State, seat: int) -> list[int]:
    return [mate for mate in state.team(seat) if mate != seat]

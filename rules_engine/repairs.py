"""What a host can put right by hand, and all that follows from it."""

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.ballots import counted_votes, has_voted
from rules_engine.day import course as day
from rules_engine.day.voters import refuse_voter
from rules_engine.day.weights import true_weights
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, Audience, only
from rules_engine.game.commands import (
    Act,
    CancelOrder,
    CancelVote,
    ChangeRole,
    Modkill,
    Repair,
    Revive,
    Tell,
)
from rules_engine.game.effects import (
    Inform,
    Kill,
)
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import GRACE_CLOCK, NOTE, Clock, Order, Result, State
from rules_engine.game.step import Step
from rules_engine.moments import variants
from rules_engine.offers import decision_clock, refuse_act, sent_order
from rules_engine.phases import FIRST_DECISION_SHARE, judge
from rules_engine.resolver import apply


def refuse_repair(state: State, command: Repair) -> Refusal | None:
    seat = state.seats[command.seat]
    for variant in variants(state.house):
        if refusal := variant.refuse_repair(state, command):
            return refusal
    match command:
        case Modkill() if seat.modkilled:
            return Refusal.ALREADY_REMOVED
        case Revive() if seat.alive:
            return Refusal.NOT_DEAD
        case ChangeRole(role=role):
            return refuse_role(state, command.seat, role)
        case CancelVote() if not has_voted(state, command.seat):
            return Refusal.NO_SUCH_VOTE
        case CancelOrder(ability=ability) if not sent_order(state, command.seat, ability):
            return Refusal.NO_SUCH_ORDER
        case Tell(text=text) if not text.strip():
            return Refusal.NOTHING_TO_TELL
    return None


def refuse_role(state: State, seat: int, role: str) -> Refusal | None:
    rules, held = state.rules, state.seats[seat].role
    if not state.seats[seat].alive:
        return Refusal.TARGET_DEAD
    if role not in rules.roles:
        return Refusal.NO_SUCH_ROLE
    if role == held and not state.has_moved(seat):
        return Refusal.SAME_ROLE
    return None


def repair(step: Step, command: Repair) -> None:
    state, before = step.state, step.state.copy()
    match command:
        case Tell(seat, text):
            apply(step, [Inform(seat, Result(NOTE, seat, state.phase, text.strip()))])
            return
        case Modkill(seat, may_win):
            _modkill(step, seat, may_win=may_win)
        case Revive(seat):
            _revive(step, seat)
        case ChangeRole(seat, role):
            _change_role(step, seat, role)
        case CancelVote(seat):
            day.unvote(step, seat)
        case CancelOrder(seat, ability):
            state.orders = [o for o in state.orders if (o.seat, o.ability) != (seat, ability)]
    follow_up(step, before)


def follow_up(step: Step, before: State) -> None:
    """After the host has changed something in the middle of a phase."""
    state = step.state
    _drop_orders(step, before)
    state.votes = [vote for vote in state.votes if not refuse_voter(state, vote[0])]
    # `step` starts it again if the night still waits for nobody.
    if GRACE_CLOCK in state.clocks:
        step.stop_clock(GRACE_CLOCK)
    _carry_on(step, before)


def _carry_on(step: Step, before: State) -> None:
    state = step.state
    if state.wait:
        return
    # A variant may begin with no killer yet, and that is no win.
    if (state.house.endings == "host" or not find_ending(before)) and judge(step):
        return
    if state.tied and _count_of(state) != _count_of(before):
        # The tie was in a count that no longer holds.
        state.tied = ()
        day.reach_deadline(step)
    elif state.phase.has_votes:
        day.check_hammer(step)


def _count_of(state: State) -> object:
    modkilled = [seat.modkilled for seat in state.seats]
    return counted_votes(state), true_weights(state), state.deaths, modkilled


def _modkill(step: Step, seat: int, *, may_win: bool) -> None:
    state = step.state
    step.change(seat, disqualified=True, modkilled=True, keeps_win=may_win)
    step.emit(events.Modkilled(PUBLIC, seat, may_win))
    for variant in variants(state.house):
        variant.on_repair(step, seat)
    if state.seats[seat].alive:
        apply(step, [Kill(seat, "modkill")])


def _revive(step: Step, first: int) -> None:
    """Lovers live and die together, so they also come back together."""
    state, queue = step.state, [first]
    for seat in queue:
        queue += [partner for partner in state.partners(seat) if partner not in queue]
    for seat in sorted(queue):
        if state.seats[seat].alive:
            continue
        step.change(seat, alive=True, flip=None, cause=None, died_in=0, said_goodbye=False)
        step.change(seat, disqualified=False, modkilled=False, keeps_win=False, sat_out=False)
        # Or the poison that killed it would do so again, and its next death would show no flip.
        held = state.seats[seat].conditions
        step.change(
            seat, conditions=tuple(c for c in held if c.kind not in ("poisoned", "cleaned"))
        )
        state.deaths = tuple(dead for dead in state.deaths if dead != seat)
        for variant in variants(state.house):
            variant.on_repair(step, seat)
        step.emit(events.Revived(PUBLIC, seat))
        _ask_decisions(step, seat)
    state.lylo = False


def _change_role(step: Step, seat: int, role: str) -> None:
    state = step.state
    left_behind = [mate for mate in state.team(seat) if mate != seat]
    same_gang = state.gang(seat) == state.rules.gangs[role]
    for name in sorted(state.clocks):
        if state.clocks[name].seat == seat:
            step.stop_clock(name)
    state.orders = [order for order in state.orders if order.seat != seat]
    step.change(seat, given=role)
    step.emit(events.Recast(only(seat), seat))
    step.change_role(seat, role, state.rules.roles[role].side)
    if left_behind and not same_gang:
        step.emit(events.LeftTeam(only(*left_behind), seat))
    _ask_decisions(step, seat)


def _ask_decisions(step: Step, seat: int) -> None:
    """A first night's choice that this seat has not yet had the chance to make."""
    state, phase = step.state, step.state.phase
    if not (phase.has_orders and phase.number == 1):
        return
    made = {use.ability for use in state.seats[seat].uses}
    hours = FIRST_DECISION_SHARE * state.house.hours(phase.kind, phase.number)
    for power in state.seats[seat].powers:
        if ABILITIES[power.ability].timing == "first_night" and power.ability not in made:
            clock = Clock(only(seat), seat, power.ability)
            step.set_clock(decision_clock(seat, power.ability), hours, clock)


def _drop_orders(step: Step, before: State) -> None:
    """Those that the repair has made impossible. Their senders are told, and can choose again."""
    state = step.state
    state.orders = [o for o in state.orders if _is_legal(state, o) or not _is_legal(before, o)]
    for order in before.orders:
        if order not in state.orders and state.seats[order.seat].alive:
            step.emit(events.OrderCancelled(_who_knew(before, state, order), order))
        elif order not in state.orders and order.ability == GANG_KILL:
            # The team may be counting on a dead member's order.
            told = [seat for seat in _who_knew(before, state, order).seats if seat != order.seat]
            step.emit(events.OrderCancelled(only(*told), order))


def _is_legal(state: State, order: Order) -> bool:
    act = Act(order.seat, order.ability, order.targets, order.carrier, order.text)
    return not refuse_act(state, act)


def _who_knew(before: State, now: State, order: Order) -> Audience:
    shared = order.ability == GANG_KILL and not before.house.blind_mafia
    seats = before.team(order.seat) if shared else [order.seat]
    return only(*(seat for seat in seats if now.seats[seat].alive))

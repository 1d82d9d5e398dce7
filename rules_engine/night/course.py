"""A night as it passes: orders arrive, decisions lapse, and it ends."""

from rules_engine.abilities import ABILITIES, GANG_KILL, SLEEP
from rules_engine.day.voters import voters
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, only
from rules_engine.game.state import GRACE_CLOCK, Clock, Order, State
from rules_engine.game.step import Step
from rules_engine.night.orders import all_in, everyone_is_ready, kill_orders, random_order
from rules_engine.night.resolve import resolve_night
from rules_engine.offers import decision_clock, offers
from rules_engine.phases import advance
from rules_engine.resolver import apply


def act(step: Step, order: Order) -> None:
    state = step.state
    earlier = [old for old in state.orders if old.seat == order.seat]
    if order in earlier and _still_stands(state, order):
        return
    if ABILITIES[order.ability].timing != "first_night":
        for old in earlier:
            if _replaces(state, order, old):
                state.orders.remove(old)
        state.orders.append(order)
        shared = order.ability == GANG_KILL and not state.house.blind_mafia
        audience = only(*state.team(order.seat)) if shared else only(order.seat)
        step.emit(events.Ordered(audience, order))
    else:
        step.emit(events.Ordered(only(order.seat), order))
        _decide(step, order, random=False)
        if state.house.night_ends == "everyone":
            # It leaves no order standing to show that its player has been here.
            apply(step, ABILITIES[SLEEP].use(step, order))


def _replaces(state: State, new: Order, old: Order) -> bool:
    both_own = not any(o.ability == GANG_KILL or ABILITIES[o.ability].aside for o in (new, old))
    return new.ability == old.ability or (both_own and state.role(new.seat).one_action)


def _still_stands(state: State, order: Order) -> bool:
    """A kill sent again after a teammate's is news, since the last order may be what counts."""
    gang = state.gang(order.seat)
    if order.ability == GANG_KILL and gang and not state.house.blind_mafia:
        return kill_orders(state, gang)[-1:] == [order]
    return True


def end_night(step: Step) -> None:
    if step.state.phase.has_orders:
        lapse_all(step)
        resolve_night(step)
    advance(step)


def lapse_all(step: Step) -> None:
    # Sorted, because a saved game does not keep the order of a table's keys.
    for waiting in sorted(step.state.clocks):
        lapse(step, waiting)


def lapse(step: Step, name: str) -> None:
    """Draw the decision that this clock waits for, if it waits for one."""
    seat = step.state.clocks[name].seat
    if seat is not None:
        offer = next(offer for offer in offers(step.state, seat) if offer.clock == name)
        _decide(step, random_order(step, seat, offer), random=True)


def _decide(step: Step, order: Order, *, random: bool) -> None:
    step.stop_clock(decision_clock(order.seat, order.ability))
    if order.targets:
        step.spend(order, made=True)
        step.emit(events.Visited(HOSTS, order, "made", random))
        apply(step, ABILITIES[order.ability].use(step, order))


def end_early(step: Step) -> None:
    """Start the clock that cuts a night or a round short, if it waits for nobody."""
    state, house = step.state, step.state.house
    is_closing = state.tied or state.dusk is not None or state.voting == "last_words"
    if GRACE_CLOCK in state.clocks or state.ending or is_closing:
        return
    if state.wait:
        return
    # Hidden from players: a countdown that jumped would show who had just sent an order.
    if house.night_ends == "everyone":
        if everyone_is_ready(state):
            step.set_clock(GRACE_CLOCK, house.grace, Clock(HOSTS))
    elif house.night_ends == "all_in" and state.phase.has_orders:
        if all_in(state) and len(state.votes) >= len(voters(state)):
            step.set_clock(GRACE_CLOCK, house.grace, Clock(HOSTS))
    elif state.ready:
        seats = range(len(state.seats))
        if not any(ABILITIES["ready"].granted(state, seat) for seat in seats):
            step.set_clock(GRACE_CLOCK, 0, Clock(HOSTS))

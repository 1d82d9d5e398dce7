"""A night as it passes: orders arrive, decisions lapse, and it ends."""

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, only
from rules_engine.game.state import GRACE_CLOCK, Clock, Order, State
from rules_engine.game.turn import Turn
from rules_engine.night.orders import all_in, kill_orders, random_order
from rules_engine.night.resolve import resolve_night
from rules_engine.offers import decision_clock, offers
from rules_engine.phases import advance


def act(turn: Turn, order: Order) -> None:
    state = turn.state
    if _already_stands(state, order):
        return
    if ABILITIES[order.ability].timing == "night":
        kept = [o for o in state.orders if (o.seat, o.ability) != (order.seat, order.ability)]
        state.orders = [*kept, order]
        told = state.team(order.seat) if order.ability == GANG_KILL else [order.seat]
        turn.emit(events.Ordered(only(*told), order))
    else:
        turn.emit(events.Ordered(only(order.seat), order))
        _decide(turn, order, random=False)
    _start_grace(turn)


def _already_stands(state: State, order: Order) -> bool:
    """A kill sent again after a teammate's is news, since the last order may be what counts."""
    if order.ability == GANG_KILL and (gang := state.gang(order.seat)):
        return kill_orders(state, gang)[-1:] == [order]
    return order in state.orders


def expire(turn: Turn, name: str) -> None:
    if turn.state.clocks[name].seat is not None:
        _lapse(turn, name)
        _start_grace(turn)
        return
    # Sorted, because a saved game does not keep the order of a table's keys.
    for waiting in sorted(turn.state.clocks):
        _lapse(turn, waiting)
    resolve_night(turn)
    advance(turn)


def _lapse(turn: Turn, name: str) -> None:
    """Draw the decision that this clock waits for, if it waits for one."""
    seat = turn.state.clocks[name].seat
    if seat is not None:
        offer = next(offer for offer in offers(turn.state, seat) if offer.clock == name)
        _decide(turn, random_order(turn, seat, offer), random=True)


def _decide(turn: Turn, order: Order, *, random: bool) -> None:
    turn.stop_clock(decision_clock(order.seat, order.ability))
    if order.targets:
        turn.spend(order, made=True)
        turn.emit(events.Visited(HOSTS, order, "made", random))
        ABILITIES[order.ability].use(turn, order)


def _start_grace(turn: Turn) -> None:
    state = turn.state
    if state.house.night_ends == "all_in" and GRACE_CLOCK not in state.clocks and all_in(state):
        # Hidden from players: a countdown that jumped would show who had just sent an order.
        turn.set_clock(GRACE_CLOCK, state.house.grace_hours, Clock(HOSTS))

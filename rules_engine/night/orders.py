"""Which orders stand when the night ends, and what is drawn for those never sent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.abilities.ruled import for_the_night
from rules_engine.day.voters import refuse_voter, voters
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.offers import (
    Offer,
    has_more_to_send,
    offers,
    own_powers,
    sent_order,
    unsent_offers,
)


def kill_orders(state: State, gang: str) -> list[Order]:
    return [o for o in state.orders if o.ability == GANG_KILL and state.gang(o.seat) == gang]


def standing_kill(state: State, gang: str) -> Order | None:
    """The order that the gang would act on now. None if they sent none, or are divided."""
    sent = kill_orders(state, gang)
    if not sent:
        return None
    rule = state.house.kill_order
    if rule == "don":
        sent = [order for order in sent if state.role(order.seat).leader] or sent
    elif rule in ("agreed", "most_votes"):
        if state.house.blind_mafia:
            # Only raised hands are counted.
            sent = [order for order in sent if order.targets] or sent
        (favourite, most), *others = Counter(order.targets for order in sent).most_common()
        if others and (rule == "agreed" or others[0][1] == most):
            return None
        sent = [order for order in sent if order.targets == favourite]
    return sent[-1]


def is_ready(state: State, seat: int) -> bool:
    """Whether the player has slept or sent their last order. An advance order is neither."""
    if seat in state.ready:
        return not has_more_to_send(state, seat)
    if any(order.advance for order in state.orders):
        state = _without_advance_orders(state)
    own = (o for o in state.orders if o.seat == seat and not ABILITIES[o.ability].aside)
    voted = seat in dict(state.votes)
    heard = voted or (any(own) and refuse_voter(state, seat) is not None)
    return heard and not unsent_offers(state, seat)


def awaited(state: State) -> list[int]:
    """The living, and in a round the ghosts who vote."""
    return sorted({*state.living, *voters(state)})


def everyone_is_ready(state: State) -> bool:
    seats = awaited(state)
    # The quick test first, since this is asked after every order.
    heard = {*state.ready, *(order.seat for order in state.orders), *dict(state.votes)}
    return heard.issuperset(seats) and all(is_ready(state, seat) for seat in seats)


def _without_advance_orders(state: State) -> State:
    """Or the length of the night would show who had left them."""
    return replace(state, orders=[order for order in state.orders if not order.advance])


def all_in(state: State) -> bool:
    """Whether the night waits for nobody. The kill waits for whoever could still decide it."""
    if any(order.advance for order in state.orders):
        state = _without_advance_orders(state)
    for seat in state.living:
        for offer in unsent_offers(state, seat):
            if offer.ability != GANG_KILL or _kill_waits_for(state, seat):
                return False
    return True


def _kill_waits_for(state: State, seat: int) -> bool:
    rule = state.house.kill_order
    if rule in ("agreed", "most_votes") or (rule == "don" and state.role(seat).leader):
        return True
    return not any(sent_order(state, mate, GANG_KILL) for mate in state.team(seat))


def final_orders(step: Step) -> tuple[list[Order], set[Order]]:
    """Tonight's actions in seat order, each under its carrier, and which of them were drawn."""
    state, house = step.state, step.state.house
    sent = [o for o in state.orders if o.ability != GANG_KILL and not ABILITIES[o.ability].standing]
    drawn: list[Order] = []
    random = house.unsent == "random"
    for seat in state.living:
        powers = state.seats[seat].powers and own_powers(state, seat)
        if random or (powers and any(power.compulsive for power in powers)):
            drawn += [
                random_order(step, seat, offer)
                for offer in unsent_offers(state, seat)
                if offer.ability != GANG_KILL and (random or not offer.may_pass)
            ]
    for gang in state.killing_gangs():
        if kill := standing_kill(state, gang):
            carrier = kill.seat if kill.carrier is None else kill.carrier
            sent.append(Order(carrier, GANG_KILL, kill.targets))
        elif house.kill_mandatory or (random and not kill_orders(state, gang)):
            drawn.append(_random_kill(step, state.members(gang)))
        else:
            step.trace("no_kill", state.members(gang)[0])
    orders = [order for order in sent + drawn if order.targets]
    orders.sort(key=lambda order: (order.seat, order.ability))
    if state.rules.has_ruled_powers:
        return [for_the_night(state, o) for o in orders], {for_the_night(state, o) for o in drawn}
    return orders, set(drawn)


def _random_kill(step: Step, members: Sequence[int]) -> Order:
    leaders = [seat for seat in members if step.state.role(seat).leader]
    carrier = step.draw("carrier", leaders or members, members[0])
    offer = next(offer for offer in offers(step.state, carrier) if offer.ability == GANG_KILL)
    return random_order(step, carrier, offer)


def random_order(step: Step, seat: int, offer: Offer) -> Order:
    """Spares only those whom the seat knows as its own, since sparing others would expose them."""
    if offer.text_limit or offer.on_self:
        return Order(seat, offer.ability, () if offer.may_pass else offer.targets)
    spared = {*step.state.team(seat), *step.state.partners(seat)}
    among = [target for target in offer.targets if target not in spared]
    if len(among) < offer.picks and not offer.may_pass:
        # An action that must be made falls on a lover sooner than not be made.
        among = [target for target in offer.targets if target not in step.state.team(seat)]
    if len(among) < offer.picks and not offer.may_pass and offer.ability != GANG_KILL:
        own = step.state.seats[seat].power(offer.ability)
        among = list(offer.targets) if own and own.compulsive else among
    if len(among) < offer.picks:
        return Order(seat, offer.ability)
    targets: list[int] = []
    for count in range(offer.picks):
        targets.append(step.draw(offer.ability, among, seat, count))
        among.remove(targets[-1])
    return Order(seat, offer.ability, tuple(targets))

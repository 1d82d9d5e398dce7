"""What a power's own modifiers ask of an order, and add to it, by night or by day."""

from rules_engine.abilities import ABILITIES
from rules_engine.abilities.overheard import HEARD_ACTION, HEARD_VISITOR
from rules_engine.game.effects import Effects, Kill, Notify
from rules_engine.game.state import Order, State
from rules_engine.rules.roles import Power, behind_card


def unmet(state: State, order: Order, power: Power) -> tuple[str, int] | None:
    """Why the order fails, as a reason for a trace, with the seat that it is about."""
    if power.lazy and sum(map(state.is_enemy, state.living)) <= 1:
        return "lazy", order.seat
    for door in ABILITIES[order.ability].visited(order):
        same_side = state.side(door) == state.side(order.seat)
        if power.loyalty and same_side != (power.loyalty == "loyal"):
            return power.loyalty, door
        if power.needs and state.role(door).vanilla != (power.needs == "plain"):
            return "simple" if power.needs == "plain" else "complex", door
    return None


def weakness(state: State, order: Order, power: Power) -> Effects:
    doors = ABILITIES[order.ability].visited(order) if power.weak else ()
    if enemies := tuple(filter(state.is_enemy, doors)):
        yield Kill(order.seat, "weak", enemies)


def noise(order: Order, power: Power) -> Effects:
    """For an order that was made."""
    ability = ABILITIES[order.ability]
    kind = power.ruled.kind if power.ruled else ability.kind or "other"
    for door in sorted(set(ability.visited(order)) - {order.seat}):
        if power.loud:
            yield Notify(door, HEARD_VISITOR, (order.seat,))
        if power.announcing:
            yield Notify(door, HEARD_ACTION, kind)


def really(state: State, order: Order) -> str | None:
    """The ability that an order sets off. None if it is only a false card that has it now."""
    role = state.role(order.seat)
    card = state.rules.roles[role.shown_as] if role.shown_as else role
    if not role.shown_as or not (shown := card.power(order.ability)):
        return order.ability
    true = behind_card(role, card)[order.ability]
    if true is None or _has_lost_its_enabler(state, true):
        return None
    return true.ability if true == shown or _is_allowed(state, order, true) else None


def _has_lost_its_enabler(state: State, true: Power) -> bool:
    """An enabler's death takes a seat's powers, and a hidden one is not among those."""
    dead = (seat for seat in state.deaths if state.seats[seat].died_in < state.phases_begun)
    ended = filter(None, (state.role(seat).enables for seat in dead))
    return any(true.ability in enabled.abilities for enabled in ended)


def _is_allowed(state: State, order: Order, true: Power) -> bool:
    """By the limits that the card does not show, and that no form could refuse an order for."""
    now = state.phase.number
    uses = [use for use in state.seats[order.seat].uses if use.ability == order.ability]
    made = [use for use in uses if use.made]
    repeats = [use for use in made if set(use.targets) & set(order.targets)]
    return true.works_on(now) and not (
        (true.shots and sum(true.works_on(use.phase.number) for use in uses) >= true.shots)
        or (true.rests and any(use.phase.number == now - 1 for use in made))
        or (true.indecisive and any(use.phase.number == now - 1 for use in repeats))
        or (true.roaming and repeats)
    )

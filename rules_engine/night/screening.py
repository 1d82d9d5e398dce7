"""Between an order and its effect: where it ends up, whether it gets in, and who can see it."""

from collections.abc import Iterable
from dataclasses import replace

from rules_engine.abilities import ABILITIES
from rules_engine.game.effects import (
    Kill,
)
from rules_engine.game.state import Order, State, Use
from rules_engine.night.scene import Night
from rules_engine.resolver import apply
from rules_engine.rules.roles import Times

_UNUSUAL = frozenset(
    id_ for id_, a in ABILITIES.items() if a.steers or a.also_bars or a.on_self
) | {"by_hand"}


def is_tangled(night: Night) -> bool:
    """Whether anything but a plain block could get in an order's way. Few nights are."""
    abilities = [order.ability for order in night.orders]
    rules = night.state.rules
    own = rules.has_ruled_powers or bool(rules.items)
    return rules.has_night_traits or own or not _UNUSUAL.isdisjoint(abilities)


def screen(night: Night, orders: Iterable[Order]) -> None:
    """Send on the orders that no block stops. Those that cannot get in are settled now."""
    for order in orders:
        if order.seat not in night.blocked:
            admit(night, order)
        elif _is_strong(night.state, order):
            night.step.trace("unblockable", order.seat)
            admit(night, order)


def routed(night: Night, order: Order) -> tuple[Order, list[tuple[str, int]]]:
    ability = ABILITIES[order.ability]
    if not (doors := len(ability.visited(order))):
        return order, []
    return night.detours.route(order, doors, swappable=ability.steers != "swap")


def admit(night: Night, sent: Order) -> Order | None:
    """The order as it will be carried out, or None if it has failed."""
    state, ability = night.state, ABILITIES[sent.ability]
    order, detours = routed(night, sent)
    night.reroute(sent, order)
    for reason, by in detours:
        night.step.trace(reason, order.seat, by)
    doors = ability.visited(order)
    if _is_strong(state, order):
        night.forced.add(order)
    for door in doors:
        if obstacle := _obstacle(night, order, door):
            night.settle(order, "failed")
            night.step.trace(obstacle[0], door, obstacle[1])
            apply(night.step, ability.fail(night, order), night)
            return None
    if _is_unseen(state, order.seat):
        night.seen_as[order] = None
        night.step.trace("unseen", order.seat)
    elif doors != order.targets:
        night.seen_as[order] = replace(order, targets=doors)
    power = state.seats[order.seat].power(order.ability)
    if power and power.weak:
        enemies = tuple(door for door in doors if state.is_enemy(door))
        if enemies:
            apply(night.step, [Kill(order.seat, "weak", enemies)], night)
    return order


def _obstacle(night: Night, order: Order, door: int) -> tuple[str, int] | None:
    state, detours, ability = night.state, night.detours, ABILITIES[order.ability]
    if door != order.seat:
        if door in detours.away:
            return "away", order.seat
        if door in detours.barred and ability.steers != "bar" and order not in night.forced:
            return "barred", detours.barred[door]
        if state.role(door).ascetic and ability.kind != "killing":
            return "ascetic", order.seat
    power = state.seats[order.seat].power(order.ability)
    if power and power.loyalty:
        same_side = state.side(door) == state.side(order.seat)
        if same_side != (power.loyalty == "loyal"):
            return power.loyalty, order.seat
    return None


def _is_strong(state: State, order: Order) -> bool:
    times = state.role(order.seat).strongman
    if not times or ABILITIES[order.ability].kind != "killing":
        return False
    kills = [u for u in _by_night(state, order.seat) if ABILITIES[u.ability].kind == "killing"]
    return _lasts(times, len(kills))


def _is_unseen(state: State, seat: int) -> bool:
    times = state.role(seat).ninja
    return bool(times) and _lasts(times, len({use.phase for use in _by_night(state, seat)}))


def _by_night(state: State, seat: int) -> list[Use]:
    return [use for use in state.seats[seat].uses if ABILITIES[use.ability].timing == "night"]


def _lasts(times: Times, spent: int) -> bool:
    return times == "always" or spent < times

"""Between an order and its effect: where it ends up, whether it gets in, and who can see it."""

from collections.abc import Iterable
from dataclasses import replace

from rules_engine.abilities import ABILITIES
from rules_engine.abilities.switches import Switch
from rules_engine.game.state import Order, State, Use
from rules_engine.night.personal import detours_for, slips_the_blocks
from rules_engine.night.provisos import unmet, weakness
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
    own = rules.has_ruled_powers or bool(rules.items) or rules.has_masks
    return rules.has_night_traits or own or not _UNUSUAL.isdisjoint(abilities)


def screen(night: Night, orders: Iterable[Order]) -> None:
    """Send on the orders that no block stops. Those that cannot get in are settled now."""
    for order in orders:
        if order.seat not in night.blocked:
            admit(night, order)
        elif _is_strong(night, order):
            night.step.trace("unblockable", order.seat)
            admit(night, order)
        elif slips_the_blocks(night, order):
            night.step.trace("personal_block", order.seat)
            night.unblocked.update(filter(None, [admit(night, order)]))


def routed(night: Night, order: Order) -> tuple[Order, list[tuple[str, int]]]:
    ability = ABILITIES[order.ability]
    if not (doors := len(ability.visited(order))):
        return order, []
    return detours_for(night, order).route(order, doors, swappable=ability.steers != "swap")


def admit(night: Night, sent: Order) -> Order | None:
    """The order as it will be carried out, or None if it has failed."""
    state, ability = night.state, ABILITIES[sent.ability]
    order, detours = routed(night, sent)
    night.reroute(sent, order)
    for reason, by in detours:
        night.step.trace(reason, order.seat, by)
    doors = ability.visited(order)
    if _is_strong(night, order):
        night.forced.add(order)
    power = state.true_power(order.seat, order.ability)
    obstacle = next(filter(None, (_obstacle(night, order, door) for door in doors)), None)
    if not obstacle and power and (failing := unmet(state, order, power)):
        obstacle = (*failing, order.seat)
    if obstacle:
        night.settle(order, "failed")
        night.step.trace(*obstacle)
        apply(night.step, ability.fail(night, order), night)
        return None
    if _is_unseen(night, order.seat):
        night.seen_as[order] = None
        night.step.trace("unseen", order.seat)
    elif doors != order.targets:
        night.seen_as[order] = replace(order, targets=doors)
    if power and power.personal:
        night.personal.add(order)
        night.personal_cover.update((order.seat, door) for door in doors if ability.protects)
    if power and (power.loud or power.announcing):
        night.noisy[order] = power
    if power and power.weak:
        apply(night.step, weakness(state, order, power), night)
    return order


def _obstacle(night: Night, order: Order, door: int) -> tuple[str, int, int] | None:
    """What keeps the order from this player, as a trace."""
    detours, ability = detours_for(night, order), ABILITIES[order.ability]
    if door == order.seat:
        return None
    if door in detours.away:
        return "away", door, order.seat
    if door in detours.barred and ability.steers != "bar" and order not in night.forced:
        return "barred", door, detours.barred[door]
    if ability.kind != "killing" and night.step.rely_on(door, "ascetic"):
        return "ascetic", door, order.seat
    return None


def _is_strong(night: Night, order: Order) -> bool:
    state = night.state
    times = state.role(order.seat).strongman
    if not times or ABILITIES[order.ability].kind != "killing":
        return False
    kills = [u for u in _by_night(state, order.seat) if ABILITIES[u.ability].kind == "killing"]
    return _lasts(times, len(kills)) and night.step.rely_on(order.seat, "strongman")


def _is_unseen(night: Night, seat: int) -> bool:
    times = night.state.role(seat).ninja
    if not times or not _lasts(times, len({use.phase for use in _by_night(night.state, seat)})):
        return False
    return night.step.rely_on(seat, "ninja")


def _by_night(state: State, seat: int) -> list[Use]:
    return [
        use
        for use in state.seats[seat].uses
        if use.phase.kind != "day"
        and ABILITIES[use.ability].timing == "night"
        and not isinstance(ABILITIES[use.ability], Switch)
    ]


def _lasts(times: Times, spent: int) -> bool:
    return times == "always" or spent < times

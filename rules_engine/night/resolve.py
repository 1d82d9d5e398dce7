"""Runs the stages of a night, then dawn."""

from rules_engine.abilities import ABILITIES
from rules_engine.deaths import bury
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import Order
from rules_engine.game.turn import Turn
from rules_engine.night.blocks import resolve_blocks
from rules_engine.night.orders import final_orders
from rules_engine.night.scene import Night


def resolve_night(turn: Turn) -> None:
    night = Night(turn, *final_orders(turn))
    by_stage: dict[str, list[Order]] = {}
    for order in night.orders:
        by_stage.setdefault(ABILITIES[order.ability].stage, []).append(order)

    for stage in turn.state.house.night_order:
        orders = by_stage.get(stage, [])
        if stage == "block":
            resolve_blocks(night, orders)
        elif orders:
            _run_stage(night, orders)
        if stage == "grief":
            for seat in night.dying():
                night.grieve(seat)

    for order in night.orders:
        turn.spend(order, made=night.outcomes[order] == "made")
    deaths = night.deaths()
    if turn.state.house.death_order == "seat":
        deaths.sort(key=lambda death: death.seat)
    if deaths:
        bury(turn, deaths)
    else:
        turn.emit(events.NobodyDied(PUBLIC))


def _run_stage(night: Night, orders: list[Order]) -> None:
    abilities = {ABILITIES[order.ability] for order in orders}
    for ability in sorted(abilities, key=lambda ability: (ability.rank, ability.id)):
        made = []
        for order in orders:
            if order.ability != ability.id:
                continue
            if order.seat in night.blocked:
                night.settle(order, "blocked")
                ability.fail(night, order)
            else:
                night.settle(order, "made")
                made.append(order)
        ability.resolve(night, made)

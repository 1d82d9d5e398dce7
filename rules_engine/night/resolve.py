"""Runs the stages of a night, then dawn."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.abilities import ABILITIES
from rules_engine.deaths import bury
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import Order
from rules_engine.game.turn import Turn
from rules_engine.night.addict import make_addict
from rules_engine.night.blocks import resolve_blocks, resolve_thefts
from rules_engine.night.details import publish_details
from rules_engine.night.orders import final_orders
from rules_engine.night.scene import Doom, Night


def resolve_night(turn: Turn) -> None:
    state = turn.state
    state.marks = ()
    orders, unsent = final_orders(turn)
    struck: list[Doom] = []
    if not state.house.dying_act:
        # A rehearsal decides who is dying, since asking again without them could loop.
        rehearsal = Night(Turn(state), orders, unsent)
        _run_stages(rehearsal)
        struck = rehearsal.struck()
    night = Night(turn, orders, unsent)
    _run_stages(night, struck)
    _dawn(night)


def _run_stages(night: Night, struck: Sequence[Doom] = ()) -> None:
    dying = {doom.seat for doom in struck}
    for order in night.orders:
        # Attacks land together, so even the dying make theirs.
        if order.seat in dying and ABILITIES[order.ability].kind != "killing":
            night.settle(order, "dying")
    resolve_thefts(night)
    by_stage: dict[str, list[Order]] = {}
    for order in night.orders:
        if order not in night.outcomes:
            by_stage.setdefault(ABILITIES[order.ability].stage, []).append(order)

    for stage in night.state.house.night_order:
        orders = by_stage.get(stage, [])
        if stage == "block":
            resolve_blocks(night, orders)
        elif orders:
            _run_stage(night, orders)
        if stage == "grief":
            for doom in struck:
                night.doom(replace(doom, preventable=False))
            night.follow_the_dying()
    if night.guests:
        # Revenge may have struck a hostess since.
        night.follow_the_dying()


def _dawn(night: Night) -> None:
    turn, state = night.turn, night.state
    for order in night.orders:
        ABILITIES[order.ability].at_dawn(night, order)
        turn.spend(order, made=night.outcomes[order] == "made")
    if state.house.night_details:
        publish_details(night)
    deaths = night.deaths()
    if state.house.death_order == "seat":
        deaths.sort(key=lambda death: death.seat)
    dead_before = len(state.deaths)
    if deaths:
        bury(turn, deaths)
    else:
        turn.emit(events.NobodyDied(PUBLIC))
    state.victims = tuple(sorted(state.deaths[dead_before:]))
    if state.house.drug_addict:
        make_addict(night)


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

"""Runs the stages of a night, then dawn."""

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.abilities import ABILITIES, Ability
from rules_engine.deaths import bury
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import Order
from rules_engine.game.step import Step
from rules_engine.host import carrying_out as host
from rules_engine.moments import variants
from rules_engine.night.blocks import resolve_blocks, resolve_thefts
from rules_engine.night.handovers import hand_over
from rules_engine.night.orders import final_orders
from rules_engine.night.personal import kills_unseen
from rules_engine.night.preparing import prepare
from rules_engine.night.provisos import noise
from rules_engine.night.scene import Doom, Night
from rules_engine.night.screening import is_tangled, screen
from rules_engine.night.tangles import untangle
from rules_engine.resolver import apply
from rules_engine.rules.stages import Stage
from rules_engine.traits.gun_owners import shoot_visitors

_LINGERING = [ability for _, ability in sorted(ABILITIES.items()) if ability.lingers]


def resolve_night(step: Step) -> None:
    state = step.state
    state.marks = ()
    orders, unsent = final_orders(step)
    struck: list[Doom] = []
    if not state.house.dying_act:
        # A rehearsal decides who is dying, since asking again without them could loop.
        rehearsal = Night(Step(state), orders, unsent)
        _run_stages(rehearsal)
        struck = rehearsal.struck()
    night = Night(step, orders, unsent)
    _run_stages(night, struck)
    _dawn(night)


def _run_stages(night: Night, struck: Sequence[Doom] = ()) -> None:
    if ruled := bool(night.state.rulings):
        host.in_the_night(night, ("spare",))
    prepare(night)
    if struck:
        _stop_the_dying(night, {doom.seat for doom in struck})
    tangled = is_tangled(night)
    if tangled:
        screen(night, [o for o in _pending(night) if ABILITIES[o.ability].acts_first])
    resolve_thefts(night)
    by_stage = _by_stage(night)

    for stage in night.state.house.night_order:
        if ruled:
            host.in_the_night(night, host.BEFORE_STAGE.get(stage, ()))
        if tangled:
            _clear_the_way(night, stage)
            by_stage = _by_stage(night)
        orders = by_stage.get(stage)
        if orders and stage == "block":
            resolve_blocks(night, orders)
        elif orders:
            _run_stage(night, orders)
        if ruled:
            host.in_the_night(night, host.AFTER_STAGE.get(stage, ()))
        if stage == "grief":
            _spread_death(night, struck)
    if night.guests:
        # Revenge may have struck a hostess since.
        night.follow_the_dying()


def _spread_death(night: Night, struck: Sequence[Doom]) -> None:
    _linger(night)
    if night.state.rules.has_gun_owners:
        apply(night.step, shoot_visitors(night), night)
    for doom in struck:
        night.doom(replace(doom, preventable=False))
    night.follow_the_dying()


def _stop_the_dying(night: Night, dying: set[int]) -> None:
    for order in _pending(night):
        # Attacks land together, so even the dying make theirs, and steer those of others.
        ability = ABILITIES[order.ability]
        if order.seat in dying and ability.kind != "killing" and not ability.steers:
            night.settle(order, "dying")


def _linger(night: Night) -> None:
    held = night.state.rules.abilities
    for ability in _LINGERING:
        if ability.id in held or ability.id in night.state.granted:
            apply(night.step, ability.linger(night), night)


def _pending(night: Night) -> list[Order]:
    if not night.outcomes:
        return night.orders
    return [order for order in night.orders if order not in night.outcomes]


def _by_stage(night: Night) -> dict[str, list[Order]]:
    by_stage: dict[str, list[Order]] = {}
    for order in _pending(night):
        by_stage.setdefault(ABILITIES[order.ability].stage, []).append(order)
    return by_stage


def _clear_the_way(night: Night, stage: Stage) -> None:
    """Each order is screened once: after the blocks, or before its own stage if that is sooner."""
    stages, orders = night.state.house.night_order, _by_stage(night).get(stage, [])
    if stage == "block":
        untangle(night, orders)
        screen(night, _pending(night))
    elif stages.index(stage) < stages.index("block"):
        screen(night, orders)


def _dawn(night: Night) -> None:
    step, state, house = night.step, night.state, night.state.house
    for order in night.orders:
        apply(night.step, ABILITIES[order.ability].at_dawn(night, order), night)
        sent = night.as_sent(order)
        reached = () if sent is order else order.targets
        step.spend(sent, made=night.outcomes[order] == "made", reached=reached)
    for order, power in night.noisy.items():
        apply(step, noise(order, power) if night.outcomes[order] == "made" else (), night)
    if state.rulings:
        host.in_the_night(night, host.CHANGES)
    if state.rules.items or "steal" in (*state.rules.abilities, *state.granted):
        hand_over(night)
    night.wind_up()
    if state.rulings:
        host.edit_results(step)
    for variant in variants(house):
        variant.before_dawn(night)
    deaths = night.deaths()
    if house.death_order == "seat":
        deaths.sort(key=lambda death: death.seat)
    dead_before = len(state.deaths)
    if deaths:
        bury(step, deaths, night.spared)
    else:
        step.emit(events.NobodyDied(PUBLIC))
    for variant in variants(house):
        variant.on_dawn(night, sorted(state.deaths[dead_before:]))


def _run_stage(night: Night, orders: list[Order]) -> None:
    by_ability: dict[Ability, list[Order]] = {}
    for order in orders:
        by_ability.setdefault(ABILITIES[order.ability], []).append(order)
    for ability in sorted(by_ability, key=lambda ability: (ability.rank, ability.id)):
        made = []
        for order in by_ability[ability]:
            if night.is_blocked(order):
                night.settle(order, "blocked")
                apply(night.step, ability.fail(night, order), night)
            else:
                night.settle(order, "made")
                made.append(order)
        if night.personal and ability.reads == "visits":
            with kills_unseen(night):
                personal = [order for order in made if order in night.personal]
                apply(night.step, ability.resolve(night, personal), night)
            made = [order for order in made if order not in night.personal]
        apply(night.step, ability.resolve(night, made), night)

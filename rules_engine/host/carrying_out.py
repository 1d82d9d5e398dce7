"""Rulings as effects, each at its moment. Players are told just what a role's effect tells them."""

from collections.abc import Container, Iterator
from dataclasses import replace

from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC
from rules_engine.game.effects import (
    Attack,
    Block,
    Effect,
    Give,
    Grant,
    Kill,
    Move,
    Mute,
    Notify,
    Protect,
    Reload,
    Spare,
    Take,
    Weigh,
)
from rules_engine.game.items import Parcel, gain, lose
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import NOTE, Item, Result
from rules_engine.game.step import Step
from rules_engine.host.checks import GIFTS, ITEM_KINDS, obstacle
from rules_engine.night.scene import Night
from rules_engine.resolver import apply

DEATHS = ("kill", "attack")
# What leaves a seat alive, but changed.
CHANGES = ("move", "tell", "mute", "weigh", "give", "take", "shots")

# Where in a night each kind comes, which is where a role with that effect would act.
BEFORE_STAGE = {"block": ("block",), "inspect": ("move",)}
AFTER_STAGE = {"attack": DEATHS, "protect": ("protect",)}


def take_up(step: Step, kinds: Container[str]) -> Iterator[Ruling]:
    """The waiting rulings of these kinds, which wait no longer. Impossible ones lapse instead."""
    state = step.state
    for ruling in [ruling for ruling in state.rulings if ruling.kind in kinds]:
        if refusal := obstacle(state, ruling):
            step.lapse(ruling, refusal)
        else:
            step.fulfil(ruling)
            yield ruling


def in_the_night(night: Night, kinds: Container[str]) -> None:
    for ruling in take_up(night.step, kinds):
        night.rulings.append(ruling)
        apply(night.step, _effects(ruling), night)


def by_day(step: Step, ruling: Ruling, spared: Container[int] = ()) -> None:
    """Or at any other time outside a night's resolution."""
    if ruling.kind in ITEM_KINDS:
        if parcel := pick_up(step, ruling):
            gain(step, parcel)
    elif ruling.kind not in DEATHS:
        apply(step, _effects(ruling))
    elif ruling.kind == "kill" or _gets_through(step, ruling.seat):
        step.emit(events.Announced(PUBLIC, "shot", ruling.seat))
        apply(step, [Kill(ruling.seat, "host")], spared=spared)


def pick_up(step: Step, ruling: Ruling) -> Parcel | None:
    """The item that a ruling moves, out of its holder's hands. None if it leaves the game."""
    state, seat = step.state, ruling.seat
    if ruling.kind == "give_item":
        return Parcel(Item.named(state.rules, ruling.item), None, seat)
    item = next(item for item in state.seats[seat].items if item.kind == ruling.item)
    lose(step, seat, item)
    return None if ruling.to is None else Parcel(item, seat, ruling.to)


def _gets_through(step: Step, seat: int) -> bool:
    """An attack on its own, which only what the seat is proof against can stop."""
    if doctors := step.state.today(seat, "treated"):
        step.trace("saved", seat, doctors[0].by)
        return False
    scene = Night(step, [], set())
    apply(step, [Attack(seat)], scene)
    scene.wind_up()
    return seat in scene.dying()


def _effects(ruling: Ruling) -> list[Effect]:
    seat, ability, amount = ruling.seat, ruling.ability, ruling.amount
    if ruling.kind == "give" and ability in GIFTS:
        return [Give(seat, ability), Notify(seat, GIFTS[ability], ability)] * (amount or 1)
    effects: dict[str, Effect] = {
        "kill": Kill(seat, "host"),
        "attack": Attack(seat),
        "protect": Protect(seat),
        "spare": Spare(seat),
        "block": Block(seat),
        "move": Move(seat, ruling.side),
        "tell": Notify(seat, NOTE, ruling.text),
        "mute": Mute(seat),
        "weigh": Weigh(seat, amount or 0, ruling.shown),
        "give": Grant(seat, ability, amount),
        "take": Take(seat, ability),
        "shots": Reload(seat, ability, amount or 0),
    }
    return [effects[ruling.kind]]


def edit_results(step: Step) -> None:
    """Rewrite or withhold what this step was about to tell, leaving each result in its place."""
    for ruling in [r for r in step.state.rulings if r.kind in ("rewrite", "withhold")]:
        told = [
            event
            for event in step.events
            if isinstance(event, events.Learned)
            and (event.seat, event.result.ability) == (ruling.seat, ruling.ability)
        ]
        if not told:
            step.lapse(ruling, Refusal.NO_RESULT)
            continue
        step.fulfil(ruling)
        for event in told:
            step.emit(events.TrueResult(HOSTS, event.seat, event.result))
            _edit(step, event, _rewritten(event.result, ruling))


def _rewritten(result: Result, ruling: Ruling) -> list[Result]:
    if ruling.kind == "withhold":
        return []
    if ruling.finding:
        return [replace(result, finding=ruling.finding)]
    return [replace(result, ability=NOTE, finding=ruling.text)]


def _edit(step: Step, told: events.Learned, instead: list[Result]) -> None:
    place = step.events.index(told)
    step.events[place : place + 1] = [replace(told, result=result) for result in instead]
    results = list(step.state.seats[told.seat].results)
    place = results.index(told.result)
    results[place : place + 1] = instead
    step.change(told.seat, results=tuple(results))

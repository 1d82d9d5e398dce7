"""What is lost to everyone once its enabler is dead."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from rules_engine.abilities import ABILITIES
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.step import Step
from rules_engine.rules.passives import COUNTED
from rules_engine.rules.roles import Enabled, Limits, Power, Role, chat_trait, lifted_limit
from rules_engine.rules.ruleset import role_without
from rules_engine.text.cards import seat_card

# Each of these holds two different powers, such as a miller's and a godfather's.
_BY_VALUE = ("inspects_as", "extra_to_hammer", "parity", "loyalty")


def take_enabled_powers(step: Step) -> None:
    state = step.state
    for enabler in sorted(state.deaths):
        if enabled := state.role(enabler).enables:
            for seat in state.living:
                _take(step, seat, enabled, enabler)


def _take(step: Step, seat: int, enabled: Enabled, enabler: int) -> None:
    state = step.state
    held, role = state.seats[seat], state.role(seat)
    kept = (power for power in held.powers if power.ability not in enabled.abilities)
    powers = tuple(_unlimited(power, enabled) for power in kept)
    shown = role_without(state.rules, state.card(seat), held.lost)
    lost = sorted({*_held(role, enabled.traits), *_held(shown, enabled.traits)})
    lost += sorted({*_lifted(role, enabled), *_lifted(shown, enabled)})
    lost += [chat_trait(chat) for chat in role.chats if chat in enabled.chats]
    if powers == held.powers and not lost:
        return
    card = seat_card(state, seat)
    step.change(seat, powers=powers, lost=(*held.lost, *lost))
    step.trace("disabled", seat, enabler)
    # A player with a false card must not hear of a power that the card never had.
    if seat_card(state, seat) != card:
        step.emit(events.Disabled(only(seat), seat, enabled.name))


def _unlimited(power: Power, enabled: Enabled) -> Power:
    held, fields = _held(power, enabled.limits), Power.model_fields
    # Odd-Day is two limits, and neither a Day Cop nor an Odd-Night Cop has that modifier.
    by_nature = {"by_day"} if ABILITIES[power.ability].timing == "day" else set()
    if not enabled.limits.keys() <= {*held, *by_nature}:
        return power
    return power.model_copy(update={name: fields[name].default for name in held})


def _lifted(role: Role, enabled: Enabled) -> Iterator[str]:
    if not enabled.limits.keys() <= Limits.model_fields.keys():
        return
    for passive in role.passives:
        yield from (lifted_limit(passive.trait, name) for name in _held(passive, enabled.limits))
    if "shots" in enabled.limits:
        counted = (trait for trait in COUNTED if getattr(role, trait) not in (0, "always"))
        yield from (lifted_limit(trait, "shots") for trait in counted)


def _held(holder: BaseModel, wanted: dict[str, Any]) -> list[str]:
    fields = type(holder).model_fields
    return [
        name
        for name, value in sorted(wanted.items())
        if getattr(holder, name) != fields[name].default
        and (name not in _BY_VALUE or getattr(holder, name) == value)
    ]

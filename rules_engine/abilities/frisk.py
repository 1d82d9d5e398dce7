from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.abilities.invent import UseGun
from rules_engine.game.state import Finding, Order, Seat, State
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power, Role
from rules_engine.rules.ruleset import Ruleset

_SHOOTERS = ("shoot", "hunt", "day_shoot", "challenge")
_COPS = (
    "inspect",
    "compare",
    "question",
    "arrest",
    "check_role",
    "check_fully",
    "check_vanilla",
    "check_townie",
    "frisk",
    "check_kills",
    "check_chat",
)


def has_gun(rules: Ruleset, holder: Role | Seat, gang: str | None) -> bool:
    heals = any(power.ability == "heal" for power in holder.powers)
    is_doctor = heals and not rules.options.gunsmith_finds_doctors
    return bool(gang and rules.sides[gang].kills and not is_doctor) or any(
        map(holder.power, _SHOOTERS + _COPS)
    )


def _holds_given_gun(state: State, seat: int) -> bool:
    """As night fell: a gun that is given tonight has not come, and one fired tonight is there."""
    held = state.seats[seat]
    given = sum(
        item.ability == UseGun.id and item.since < state.phases_begun for item in held.items
    )
    return given > sum(use.ability == UseGun.id and use.phase != state.phase for use in held.uses)


class Frisk(Investigation):
    id = "frisk"
    label = "Search for a gun"
    verb = "searched for a gun on"
    blank = "no_gun"

    def describe(self, power: Power, rules: Ruleset) -> str:
        text = (
            "{At_night} you {may} search one player for a gun. Members of a gang that kills have"
            " one, and so do cops of every kind, gunsmiths, those who shoot, and whoever was given"
            " one and has not yet fired it. A serial killer has none."
        )
        if not rules.options.gunsmith_finds_doctors:
            text += " A doctor has none for being in a gang."
        return text

    def look(self, night: Night, order: Order) -> Finding:
        state = night.state
        role = state.role(order.target)
        holder = role if role.shown_as else state.seats[order.target]
        own = has_gun(state.rules, holder, state.gang(order.target))
        own = own or role.last_shot or role.shoots_visitors
        return "gun" if own or _holds_given_gun(state, order.target) else "no_gun"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} has {'a' if finding == 'gun' else 'no'} gun."

"""The drug addict, who appears at the first dawn if the mafia's card was the unseen one."""

from collections.abc import Iterator, Sequence
from typing import Literal

from rules_engine.endings import side_wins
from rules_engine.game.commands import ChangeRole, Repair
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, State
from rules_engine.moments import Variant
from rules_engine.night.scene import Night
from rules_engine.repairs import refuse_role
from rules_engine.rules.roles import Power, Role
from rules_engine.rules.ruleset import Ruleset


class DrugAddict(Variant):
    id = "drug_addict"
    brings_rules = {"leaderless": True, "extra_hand": True}
    clashes = {
        "rounds": "the doctor must treat someone before the first vote",
        "duel": "a duel has no night",
        "nightless": "the doctor must treat someone before the first vote",
    }
    needs_first_night = True
    brings_role = "city.addict"
    brings_side = "addict"
    needs_no_mafia = True
    table_rules = ("The doctor and the addict show their roles when they die.",)

    def deck_faults(self, rules: Ruleset, deck: Sequence[str]) -> Iterator[str]:
        mafia = sum(bool(rules.gangs[role_id]) for role_id in deck)
        if mafia != 1 or not rules.lone_killers.isdisjoint(deck):
            yield "a drug addict needs exactly one mafia card, and no lone killer"
        if sum(map(rules.is_doctor, deck)) != 1:
            yield "a drug addict needs exactly one doctor"

    def refuse_unseen(self, rules: Ruleset, role_id: str) -> str:
        if rules.is_doctor(role_id):
            return "with a drug addict, the doctor's card cannot be the unseen one"
        return ""

    def refuse_giving(self, role: Role) -> str:
        return "only the doctor's treatment makes an addict" if role.addict else ""

    def shape_power(self, state: State, power: Power) -> Power:
        # Whether or not the mafia was dealt, or the form would tell the doctor which.
        if power.ability == "heal" and state.phase.number == 1:
            return power.model_copy(update={"compulsive": True, "self_target": False})
        return power

    def on_dawn(self, night: Night, victims: list[int]) -> None:
        state, rules = night.state, night.state.rules
        if state.phase.number != 1 or not (state.unseen and rules.gangs[state.unseen]):
            return
        addict = next(role_id for role_id, role in rules.roles.items() if role.addict)
        for order in night.orders:
            # Even if it was blocked, or the town would win a game in which nothing had happened.
            if order.ability == "heal" and {order.seat, order.target} <= set(state.living):
                night.step.change_role(order.target, addict)

    def flips_role(self, rules: Ruleset, role_id: str) -> bool:
        return _is_addict_or_doctor(rules, role_id)

    def judge(self, state: State, living: list[int]) -> Ending | Literal["play on"] | None:
        """An addict's game turns on the doctor alone, never on numbers."""
        addict = next((seat for seat in living if state.role(seat).addict), None)
        if addict is None:
            return None
        doctor = next(n for n, seat in enumerate(state.seats) if state.rules.is_doctor(seat.role))
        if state.seats[doctor].alive:
            return "play on"
        winner = addict if state.seats[doctor].cause == "attack" else doctor
        return side_wins(state, state.side(winner))

    def refuse_repair(self, state: State, repair: Repair) -> Refusal | None:
        if not isinstance(repair, ChangeRole) or refuse_role(state, repair.seat, repair.role):
            return None
        roles = (repair.role, state.seats[repair.seat].role)
        fixed = any(_is_addict_or_doctor(state.rules, role_id) for role_id in roles)
        return Refusal.ADDICTS_GAME if fixed else None

    def goal(self, rules: Ruleset, role_id: str) -> str:
        if rules.roles[role_id].addict:
            return "You win by killing the doctor, and lose if either of you is voted out."
        return ""

    def power_line(self, ability: str) -> str:
        return "On {Night} 1 you must treat someone else." if ability == "heal" else ""

    def card_lines(self, rules: Ruleset, role_id: str) -> Iterator[str]:
        if rules.roles[role_id].addict:
            yield "There is no mafia: the doctor's treatment has made you the killer in its place."


def _is_addict_or_doctor(rules: Ruleset, role_id: str) -> bool:
    return rules.roles[role_id].addict or rules.is_doctor(role_id)

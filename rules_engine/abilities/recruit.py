from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Move
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Order, State
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Recruit(Ability):
    id = "recruit"
    label = "Recruit"
    verb = "tried to recruit"
    good_for = "enlist"
    kind = "other"
    # After the kills, and before anyone investigates.
    rank = -2
    reasons: ClassVar = {
        "not_town": "{seat} is not town, so {by} could not recruit them.",
        "too_late": "{seat} was dying, so {by} could not recruit them.",
    }

    def describe(self, power: Power, rules: Ruleset) -> str:
        text = (
            "{At_night} you {may} recruit one player. If they are town and live through the"
            " {night}, they lose their role and join your team."
        )
        if not rules.options.cult_outlives_leader:
            text += " Your team's recruits die with its last recruiter."
        return text

    def refuse_target(self, state: State, seat: int, power: Power, target: int) -> Refusal | None:
        if target != seat and target in state.team(seat):
            return Refusal.TARGET_TEAMMATE
        return super().refuse_target(state, seat, power, target)

    def act(self, night: Night, order: Order) -> Effects:
        state, step, target = night.state, night.step, order.target
        role = state.role(order.seat).recruits_as
        if not state.seats[target].alive or target in night.dying():
            step.trace("too_late", target, order.seat)
        elif not state.is_town(target):
            step.trace("not_town", target, order.seat)
        elif role:
            yield Move(target, state.rules.roles[role].side, (order.seat,), role)

from dataclasses import replace
from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules

LAST_SHOT = "last_shot"


class LastShot(Ability):
    """What a dead hunter, or a vengeful player, is offered while play waits."""

    id = LAST_SHOT
    label = "Last shot"
    verb = "took a last shot at"
    timing = "house"
    kind = "killing"
    note = "Everyone is waiting for you. If you do not choose in time, you shoot nobody."
    reasons: ClassVar = {
        "last_shot": "{by} fires a last shot, and {seat} falls.",
        "unnamed_last_shot": "A last shot is fired, and {seat} falls.",
        "held_fire": "{seat} took no last shot.",
        "died_last_shot": "{seat} was killed by {by}'s last shot.",
    }

    def warning(self, house: HouseRules) -> str:
        return "You have only this one choice, and a player whom you shoot dies at once."

    def granted(self, state: State, seat: int) -> bool:
        return state.wait is not None and seat in state.wait.shooters

    def may_pass(self, state: State) -> bool:
        return True

    def use(self, step: Step, order: Order) -> Effects:
        state, shooter = step.state, order.seat
        if wait := state.wait:
            state.wait = replace(wait, shooters=tuple(s for s in wait.shooters if s != shooter))
        if not order.targets:
            step.trace("held_fire", shooter)
            return []
        step.spend(order, made=True)
        # Naming the shooter would tell a role that the flip kept back.
        if state.seats[shooter].flip == state.identity(shooter):
            step.emit(events.Announced(PUBLIC, "last_shot", order.target, (shooter,)))
        else:
            step.emit(events.Announced(PUBLIC, "unnamed_last_shot", order.target))
        return [Kill(order.target, "last_shot", (shooter,))]

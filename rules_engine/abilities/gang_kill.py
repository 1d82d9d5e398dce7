from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Order, State
from rules_engine.night.scene import Night
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset

GANG_KILL = "gang_kill"


class GangKill(Ability):
    """No role lists it: every member of a gang has it."""

    id = GANG_KILL
    label = "Team kill"
    verb = "made the team's attack on"
    stage = "attack"
    rank = -1
    kind = "killing"
    essential = True
    lent = True

    def label_in(self, rules: Ruleset) -> str:
        return "Kill" if rules.as_set_up.only_gangster else self.label

    def verb_in(self, rules: Ruleset) -> str:
        return "attacked" if rules.as_set_up.only_gangster else self.verb

    def describe(self, power: Power, rules: Ruleset) -> str:
        house = rules.options
        victim = {
            "outsiders": "one player outside the team",
            "others": "one player",
            "anyone": "any one player",
        }[house.kill_targets]
        if house.kill_mandatory:
            return "{Each_night} your team must attack " + victim + "."
        return "{Each_night} your team may attack " + victim + "."

    def by_post(self, house: HouseRules) -> str:
        stands = {
            "last": "The last order that any of you sends is the one that stands.",
            "don": "The Don's order stands; if there is none, the last one sent does.",
            "agreed": "Everyone who sends an order must name the same victim.",
            "most_votes": "The victim is whoever most of you name.",
        }[house.kill_order]
        if house.kill_order == "agreed" and not house.kill_mandatory:
            stands += " A pass by any of you means no kill."
        carrier = (
            "The order can name any of you to carry it out."
            if house.kill_carrier
            else "Its sender carries it out."
        )
        return f"{stands} {carrier}"

    def may_pass(self, state: State) -> bool:
        return not state.house.kill_mandatory

    def carriers(self, state: State, seat: int) -> tuple[int, ...]:
        return tuple(state.team(seat)) if state.house.kill_carrier else ()

    def refuse_target(self, state: State, seat: int, power: Power, target: int) -> Refusal | None:
        rule = state.house.kill_targets
        if target == seat and rule != "anyone":
            return Refusal.NO_SELF_TARGET
        if rule == "outsiders" and state.gang(target) == state.gang(seat):
            return Refusal.TARGET_TEAMMATE
        return None

    def act(self, night: Night, order: Order) -> Effects:
        yield night.attack_of(order)

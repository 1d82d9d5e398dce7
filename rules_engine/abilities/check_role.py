from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class CheckRole(Investigation):
    id = "check_role"
    label = "Check role"
    verb = "checked the role of"

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "At night you may check one player, and learn their role without its side."
            " Everyone who has no power reads as Vanilla."
        )

    def look(self, night: Night, order: Order) -> Finding:
        if night.state.role(order.target).vanilla:
            return "vanilla"
        role_id = night.state.seats[order.target].role
        side = night.state.role(order.target).side
        return role_id.rpartition(".")[2].removeprefix(f"{side}_")

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target}'s role is {str(finding).replace('_', ' ').title()}."

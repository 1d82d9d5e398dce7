from rules_engine.abilities.shoot import Shoot
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Stab(Shoot):
    """An attack that a gunsmith cannot find."""

    id = "stab"
    label = "Stab"
    verb = "stabbed at"
    essential = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        return "At night you may stab one player, who dies unless something saves them."

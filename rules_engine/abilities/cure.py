from rules_engine.abilities.base import Ability
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Cure(Ability):
    """`Poison` looks for it."""

    id = "cure"
    label = "Cure"
    verb = "brought an antidote to"
    stage = "protect"
    kind = "protective"

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "At night you may cure one player of poison, given that night or the night before."
            " It does nothing against an attack."
        )

from rules_engine.abilities.entertain import Entertain
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Babysit(Entertain):
    id = "babysit"
    label = "Babysit"
    verb = "babysat"

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            "At night you may look after one player, who is then safe from attacks. If you die"
            " that night, so do they, unless a doctor or a jailkeeper protects them, or a"
            " bodyguard dies in their place."
        )

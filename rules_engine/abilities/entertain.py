from rules_engine.abilities.babysit import Babysit
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Entertain(Babysit):
    id = "entertain"
    label = "Invite"
    verb = "spent the night with"

    def describe(self, power: Power, rules: Ruleset) -> str:
        guard = ", or a bodyguard dies in their place" if rules.may_have("guard") else ""
        return (
            "{At_night} you {may} invite one guest, who is then safe from attacks. If you die that"
            " {night}, so does your guest, unless a doctor is with them" + guard + "."
        )

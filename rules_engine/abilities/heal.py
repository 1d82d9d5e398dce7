from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Kill, Protect
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Heal(Ability):
    id = "heal"
    label = "Heal"
    verb = "treated"
    stage = "protect"
    kind = "protective"
    protects = True
    essential = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        some = "one" if rules.options.protection == "one" else "every"
        text = "{At_night} you {may} treat one player, who then survives "
        text += some + " attack that {night}."
        if rules.options.overdose:
            text += " If another doctor treats the same player, the overdose kills them."
        return text

    def resolve(self, night: Night, orders: list[Order]) -> Effects:
        doctors_of: dict[int, list[int]] = {}
        for order in orders:
            doctors_of.setdefault(order.target, []).append(order.seat)
        for patient, doctors in doctors_of.items():
            if len(doctors) > 1 and night.state.house.overdose:
                yield Kill(patient, "overdose", tuple(doctors), preventable=True)
            else:
                each_counts = night.state.house.protection == "one" or night.personal
                counted = doctors if each_counts else doctors[:1]
                yield from (Protect(patient, (doctor,)) for doctor in counted)

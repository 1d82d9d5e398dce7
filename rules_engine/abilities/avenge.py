from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Avenge(Ability):
    id = "avenge"
    label = "Mark for revenge"
    verb = "marked for revenge"
    stage = "revenge"
    kind = "killing"

    def describe(self, power: Power, rules: Ruleset) -> str:
        # A setup's own role can have this power without being dealt in pairs.
        in_pairs = all(role.counts for role in rules.roles.values() if role.power(self.id))
        brother = (
            "You have a brother in this game, and neither of you knows the other."
            if in_pairs
            else "Anyone else who has this power is your brother, and you are not told who."
        )
        return brother + (
            " {At_night} you {may} mark one player. If your brother dies that {night}, you attack"
            " the player you marked."
        )

    def resolve(self, night: Night, orders: list[Order]) -> Effects:
        # Listed first, so that a brother who falls to revenge starts no more of it.
        fallen = [seat for seat in night.dying() if night.state.seats[seat].power(self.id)]
        for brother in fallen:
            for order in orders:
                if order.seat != brother:
                    night.step.trace("revenge", order.target, order.seat)
                    night.step.attach(order.seat, "attacker", order.seat)
                    already_dying = night.dying()
                    yield night.attack_of(order)
                    for victim in night.dying()[len(already_dying) :]:
                        night.grieve(victim)

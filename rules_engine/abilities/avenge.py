from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Avenge(Ability):
    id = "avenge"
    label = "Mark for revenge"
    verb = "marked for revenge"
    stage = "revenge"
    kind = "killing"
    card = (
        "You have a brother in this game, and neither of you knows the other. {At_night} you {may}"
        " mark one player. If your brother dies that {night}, you attack the player you marked."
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

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Empower(Ability):
    id = "empower"
    label = "Empower"
    verb = "empowered"
    good_for = "help"
    stage = "block"
    kind = "other"
    steers = "empower"
    card = "{At_night} you {may} empower one player, whom no block can then stop that {night}."

    def act(self, night: Night, order: Order) -> Effects:
        night.detours.empowered.setdefault(order.target, order.seat)
        return ()

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Rolestop(Ability):
    id = "rolestop"
    label = "Shut others out from"
    verb = "shut others out from"
    stage = "block"
    kind = "protective"
    protects = True
    steers = "bar"
    card = (
        "{At_night} you {may} choose one player. Everything that others try on them that {night}"
        " fails, kills included."
    )

    def act(self, night: Night, order: Order) -> Effects:
        night.detours.barred.setdefault(order.target, order.seat)
        return ()

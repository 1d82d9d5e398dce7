from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Redirect(Ability):
    id = "redirect"
    label = "Redirect"
    verb = "redirected"
    stage = "block"
    kind = "other"
    steers = "redirect"
    picks = 2
    pick_labels = ("Redirect", "Onto")
    joiner = "onto"
    card = (
        "{At_night} you {may} choose two players. Whatever the first does that {night} is done to"
        " the second instead, and they are not told. You visit only the first."
    )

    def visited(self, order: Order) -> tuple[int, ...]:
        return order.targets[:1]

    def act(self, night: Night, order: Order) -> Effects:
        night.detours.redirects.append(order)
        return ()

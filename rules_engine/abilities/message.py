from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Message(Ability):
    id = "message"
    label = "Write to"
    verb = "wrote to"
    kind = "other"
    text_limit = 500
    text_label = "Your message"
    card = (
        "{At_night} you {may} send one player a message of up to 500 characters. It arrives"
        " {at_dawn}, without your name."
    )

    def act(self, night: Night, order: Order) -> Effects:
        yield Notify(order.target, self.id, (order.text,))

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"An unsigned message reached you: “{finding[0]}”"

from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Message(Ability):
    id = "message"
    label = "Write to"
    verb = "wrote to"
    kind = "other"
    text_limit = 500
    text_label = "Your message"

    def describe(self, power: Power, rules: Ruleset) -> str:
        return (
            f"At night you may send one player a message of up to {self.text_limit} characters."
            " It arrives at dawn, without your name."
        )

    def act(self, night: Night, order: Order) -> None:
        night.notify(order.target, self.id, (order.text,))

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"An unsigned message reached you: “{finding[0]}”"

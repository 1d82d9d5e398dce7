from collections.abc import Sequence
from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Clean(Ability):
    id = "clean"
    label = "Clean up after"
    verb = "stood ready to clean up after"
    good_for = "cover_up"
    kind = "other"
    reasons: ClassVar = {"cleaned": "{by} hid what {seat}'s death would have shown."}
    card = (
        "{At_night} you {may} choose one player. If they die that {night}, their death shows"
        " nothing about them, and you alone learn their role."
    )

    def at_dawn(self, night: Night, order: Order) -> Effects:
        if night.outcomes[order] == "made" and order.target in night.dying():
            night.step.attach(order.target, "cleaned", order.seat)
            night.step.trace("cleaned", order.target, order.seat)
            yield Notify(order.seat, self.id, (night.state.role(order.target).name,), order.target)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"You cleaned up after {target}, whose role was {finding[0]}."

from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Order, State
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power


class ByHand(Ability):
    id = "by_hand"
    label = "Use your power on"
    verb = "used their power on"
    kind = "other"
    text_limit = 500
    text_label = "What you do, for the host"
    reasons: ClassVar = {
        "by_hand": "The host resolves by hand what {by} did to {seat}.",
        "by_hand_alone": "The host resolves by hand what {seat} did, which was no visit.",
    }
    card = (
        "{At_night} you {may} tell the host what you do, and to whom. If it is aimed at nobody"
        " else, choose yourself, which is no visit. The host decides what comes of it."
    )

    def refuse_target(self, state: State, seat: int, power: Power, target: int) -> Refusal | None:
        return None if target == seat else super().refuse_target(state, seat, power, target)

    def visited(self, order: Order) -> tuple[int, ...]:
        return () if order.targets == (order.seat,) else order.targets

    def act(self, night: Night, order: Order) -> Effects:
        reason = "by_hand" if self.visited(order) else "by_hand_alone"
        night.step.trace(reason, order.target, order.seat)
        return ()

from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class DetectMotion(Investigation):
    id = "detect_motion"
    label = "Listen for motion"
    verb = "listened for motion at"
    blank = "still"
    reads = "visits"
    card = (
        "{At_night} you {may} listen at one player's door. You hear motion if they act or someone"
        " else acts on them, but cannot tell the two apart."
    )

    def look(self, night: Night, order: Order) -> Finding:
        acted = night.visits_by(order.target)
        return "motion" if acted or night.visits_to(order.target, but=order.seat) else "still"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        if finding == "motion":
            return f"There was motion at {target}'s door."
        return f"All was still at {target}'s door."

from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.text.words import listed


class Watch(Investigation):
    id = "watch"
    label = "Watch"
    verb = "watched"
    good_for = "look_out"
    reads = "visits"
    card = "{At_night} you {may} watch one player, and learn who else visits them."

    def look(self, night: Night, order: Order) -> Finding:
        visits = night.visits_to(order.target, but=order.seat)
        return tuple(sorted({visit.seat for visit in visits}))

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        visitors = listed(names[int(seat)] for seat in finding)
        return f"{target} was visited by {visitors or 'nobody else'}."

from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Report(Investigation):
    id = "report"
    label = "Report on"
    verb = "reported on"
    blank = "idle"
    reads = "visits"
    card = "{At_night} you {may} choose one player, and learn whether they act that {night}."

    def look(self, night: Night, order: Order) -> Finding:
        return "acted" if night.visits_by(order.target) else "idle"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} {'acted' if finding == 'acted' else 'did not act'}."

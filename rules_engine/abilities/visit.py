from collections.abc import Sequence

from rules_engine.abilities.base import Ability, Investigation
from rules_engine.game.effects import Effects
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Visit(Ability):
    id = "visit"
    label = "Visit"
    verb = "visited"
    kind = "other"
    card = "{At_night} you {may} visit one player. It does nothing to them, but it can be seen."


class CheckVisit(Investigation):
    id = "check_visit"
    label = "Try a visit"
    verb = "tried a visit to"
    reads = "visits"
    card = (
        "{At_night} you {may} visit one player, and learn whether your visit was made. You are not"
        " told if it was moved to someone else."
    )

    def look(self, night: Night, order: Order) -> Finding:
        return "visited"

    def fail(self, night: Night, order: Order) -> Effects:
        yield self._tell(night, order, "not_visited")

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"Your visit to {target} {'was made' if finding == 'visited' else 'failed'}."

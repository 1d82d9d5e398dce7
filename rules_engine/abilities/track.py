from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.text.words import listed


class Track(Investigation):
    id = "track"
    label = "Track"
    verb = "tracked"
    blank = ()
    reads = "visits"
    card = "{At_night} you {may} follow one player, and learn everyone they visit."

    def look(self, night: Night, order: Order) -> Finding:
        visits = night.visits_by(order.target)
        return tuple(sorted({seat for visit in visits for seat in visit.targets}))

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} visited {listed(names[int(seat)] for seat in finding) or 'nobody'}."

from collections.abc import Sequence
from typing import get_args

from rules_engine.abilities.base import ABILITIES, Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Kind
from rules_engine.text.words import listed


class Follow(Investigation):
    id = "follow"
    label = "Follow"
    verb = "followed"
    blank = ()
    reads = "visits"
    card = (
        "{At_night} you {may} follow one player, and learn what kinds of action they use: killing,"
        " protective (blocks count as this), investigative or other."
    )

    def look(self, night: Night, order: Order) -> Finding:
        made = night.visits_by(order.target)
        seen = {ABILITIES[visit.ability].kind or "other" for visit in made}
        return tuple(kind for kind in get_args(Kind) if kind in seen)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        if not finding:
            return f"{target} used no action."
        return f"Kinds of action that {target} used: {listed(map(str, finding))}."

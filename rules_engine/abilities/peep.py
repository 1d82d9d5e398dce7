from collections.abc import Sequence
from typing import get_args

from rules_engine.abilities.base import ABILITIES, Investigation
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Kind
from rules_engine.text.words import listed


class Peep(Investigation):
    id = "peep"
    label = "Spy on"
    verb = "spied on"
    good_for = "look_out"
    reads = "visits"
    card = (
        "{At_night} you {may} spy on one player, and learn what kinds of action others use on"
        " them: killing, protective (blocks count as this), investigative or other."
    )

    def look(self, night: Night, order: Order) -> Finding:
        visits = night.visits_to(order.target, but=order.seat)
        seen = {ABILITIES[visit.ability].kind or "other" for visit in visits}
        return tuple(kind for kind in get_args(Kind) if kind in seen)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        if not finding:
            return f"Nobody else acted on {target}."
        return f"Kinds of action used on {target}: {listed(map(str, finding))}."

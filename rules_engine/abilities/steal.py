from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.state import Finding


class Steal(Ability):
    """`night.handovers` moves the item at dawn."""

    id = "steal"
    label = "Steal from"
    verb = "tried to steal from"
    kind = "other"
    card = (
        "{At_night} you {may} steal from one player. If they hold any items, one of those, drawn at"
        " random, is yours {at_dawn}. They are not told who took it."
    )

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"You stole from {target}: {finding[0] if finding else 'they had nothing to take'}."

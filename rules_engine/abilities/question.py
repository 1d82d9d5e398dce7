from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.abilities.inspect import opposite
from rules_engine.game.effects import Effects
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Question(Investigation):
    id = "question"
    label = "Check"
    verb = "checked"
    reads = "deaths"
    essential = True
    card = (
        "{At_night} you {may} check one player, and learn whether they are mafia, a lone killer or"
        " neither. Of someone who dies that {night} you learn only that."
    )

    def act(self, night: Night, order: Order) -> Effects:
        """The answer waits for dawn, when it is known who dies."""
        return ()

    def at_dawn(self, night: Night, order: Order) -> Effects:
        outcome = night.outcomes[order]
        if outcome == "made":
            yield self._tell(night, order, self.look(night, order))
        elif outcome == "blocked" and night.only_robbed(order.seat):
            truth = self.look(night, order)
            yield self._tell(night, order, truth if truth == "dead" else opposite(truth))

    def look(self, night: Night, order: Order) -> Finding:
        seat = night.state.seats[order.target]
        if not seat.alive or order.target in night.dying():
            return "dead"
        return (
            "maniac" if night.state.is_lone_killer(order.target) else night.reads_as(order.target)
        )

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        if finding == "dead":
            return f"{target} died before you could learn anything."
        return f"{target} reads as {str(finding).replace('_', ' ')}."

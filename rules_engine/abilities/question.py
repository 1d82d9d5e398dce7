from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.abilities.inspect import opposite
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

    def act(self, night: Night, order: Order) -> None:
        """The answer waits for dawn, when it is known who dies."""

    def at_dawn(self, night: Night, order: Order) -> None:
        outcome = night.outcomes[order]
        if outcome == "made":
            self._tell(night, order, self.look(night, order))
        elif outcome == "blocked" and night.only_robbed(order.seat):
            truth = self.look(night, order)
            self._tell(night, order, truth if truth == "dead" else opposite(truth))

    def look(self, night: Night, order: Order) -> Finding:
        seat, rules = night.state.seats[order.target], night.state.rules
        if not seat.alive or order.target in night.dying():
            return "dead"
        return "maniac" if seat.role in rules.lone_killers else night.reads_as(order.target)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        if finding == "dead":
            return f"{target} died before you could learn anything."
        return f"{target} reads as {str(finding).replace('_', ' ')}."

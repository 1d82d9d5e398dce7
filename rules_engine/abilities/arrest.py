from rules_engine.abilities.question import Question
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Arrest(Question):
    id = "arrest"
    label = "Check and arrest"
    verb = "came with a warrant for"
    stage = "attack"
    rank = 1
    card = (
        "{At_night} you {may} check one player, and learn whether they are mafia, a lone killer or"
        " neither. One who reads as mafia is arrested: out of the game, whoever protects them."
    )

    def act(self, night: Night, order: Order) -> Effects:
        if self._is_wanted(night, order):
            yield Kill(order.target, "arrest", (order.seat,))

    def look(self, night: Night, order: Order) -> Finding:
        if night.outcomes[order] == "made" and self._is_wanted(night, order):
            return "mafia"
        return super().look(night, order)

    def _is_wanted(self, night: Night, order: Order) -> bool:
        return (
            bool(night.state.gang(order.target)) and night.state.reads_as(order.target) == "mafia"
        )

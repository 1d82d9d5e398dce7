from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.effects import Effects
from rules_engine.game.state import Finding, Order, Phase, Result
from rules_engine.game.step import Step
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


def opposite(finding: Finding) -> Finding:
    """What a thief makes a detective hear."""
    return "mafia" if finding == "not_mafia" else "not_mafia"


class Inspect(Investigation):
    id = "inspect"
    label = "Inspect"
    verb = "inspected"
    essential = True

    def describe(self, power: Power, rules: Ruleset) -> str:
        text = "{At_night} you {may} inspect one player, and learn whether they read as mafia."
        if power.head_start:
            text += " You begin the game knowing one town player, drawn at random."
        return text

    def on_deal(self, step: Step, seat: int, power: Power) -> None:
        state = step.state
        town = [other for other in state.living if other != seat and state.is_town(other)]
        # A miller would not read as town.
        town = [other for other in town if state.role(other).inspects_as != "mafia"]
        if power.head_start and town and not state.role(seat).backup:
            known = step.draw("head_start", town, seat)
            step.tell(seat, Result(self.id, known, Phase("night", 0), "not_mafia"))

    def look(self, night: Night, order: Order) -> Finding:
        reading = night.reads_as(order.target)
        match night.state.role(order.seat).sanity:
            case None:
                return reading
            case "insane":
                return opposite(reading)
            case "naive":
                return "not_mafia"
            case "paranoid":
                return "mafia"
            case "random":
                return night.step.draw("reading", ("mafia", "not_mafia"), order.seat)

    def fail(self, night: Night, order: Order) -> Effects:
        if night.only_robbed(order.seat):
            yield self._tell(night, order, opposite(self.look(night, order)))
        else:
            yield from super().fail(night, order)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} reads as {str(finding).replace('_', ' ')}."

from collections.abc import Sequence

from rules_engine.abilities.base import Investigation
from rules_engine.game.state import Finding, Order, State
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset


class Compare(Investigation):
    id = "compare"
    label = "Compare"
    verb = "checked the side of"

    def describe(self, power: Power, rules: Ruleset) -> str:
        blocked = "still counts" if rules.options.parity_counts_blocked else "does not count"
        return (
            "{At_night} you {may} check one player, and learn whether they share a side with the"
            f" one you checked before. Your first check tells you nothing. A blocked check"
            f" {blocked} as the one before."
        )

    def result_due(self, night: Night, order: Order) -> bool:
        return bool(self._earlier_targets(night.state, order.seat))

    def look(self, night: Night, order: Order) -> Finding:
        state = night.state
        previous = self._earlier_targets(state, order.seat)[-1]
        return "same" if state.side(previous) == state.side(order.target) else "different"

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        side = "the same side as" if finding == "same" else "a different side from"
        return f"{target} is on {side} the player checked before."

    def _earlier_targets(self, state: State, seat: int) -> list[int]:
        return [
            use.visited[0]
            for use in state.seats[seat].uses
            if use.ability == self.id and (use.made or state.house.parity_counts_blocked)
        ]

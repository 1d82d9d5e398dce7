"""While town and mafia are level, the last player to die has a vote."""

from collections.abc import Iterator

from rules_engine.day.voters import extra_votes
from rules_engine.game.state import State
from rules_engine.moments import Variant
from rules_engine.rules.house_rules import HouseRules
from rules_engine.speech import died_with_the_last


class HalfVoice(Variant):
    id = "half_voice"

    def cautions(self, house: HouseRules) -> Iterator[str]:
        if house.flip == "none":
            yield "A half-voice shows that town and mafia are level, which the flips do not."

    def dead_may_vote(self, state: State, seat: int) -> bool:
        if seat != state.deaths[-1] or state.seats[seat].disqualified:
            return False
        living = state.living
        level = sum(map(state.is_town, living)) == sum(bool(state.gang(n)) for n in living)
        # One vote from the grave is enough.
        return level and seat not in extra_votes(state)

    def dead_may_yet_act(self, state: State, seat: int) -> bool:
        return died_with_the_last(state, seat)

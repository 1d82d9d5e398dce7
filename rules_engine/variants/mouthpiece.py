"""The first town player to die goes on posting, for the commissar. It keeps that seat."""

from collections.abc import Iterator, Sequence

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, Chat
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.moments import Variant
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset


class Mouthpiece(Variant):
    id = "mouthpiece"
    lets_the_dead_post = True

    def deck_faults(self, rules: Ruleset, deck: Sequence[str]) -> Iterator[str]:
        if not any(map(rules.is_detective, deck)):
            yield "a mouthpiece needs a commissar, a detective or an inspector to talk to"

    def cautions(self, house: HouseRules) -> Iterator[str]:
        if house.flip == "none":
            yield "A mouthpiece is shown to have been town, which the flips do not."

    def on_deaths(self, step: Step, dead: list[int]) -> None:
        state = step.state
        town = [seat for seat in dead if state.is_town(seat) and not state.seats[seat].disqualified]
        if town and self.id not in state.kept and state.phase.number == 1:
            step.keep(self.id, town[0])
            step.emit(events.MouthpieceChosen(PUBLIC, town[0]))

    def on_repair(self, step: Step, seat: int) -> None:
        if step.state.kept.get(self.id) == seat:
            step.keep(self.id, None)

    def dead_may_post(self, state: State, seat: int) -> bool:
        return state.kept.get(self.id) == seat

    def statuses(self, state: State) -> dict[int, str]:
        return {state.kept[self.id]: "mouthpiece"} if self.id in state.kept else {}

    def chats(self, state: State) -> Iterator[Chat]:
        if self.id in state.kept:
            seats = range(len(state.seats)) if state.ending else state.living
            police = [n for n in seats if state.rules.is_detective(state.seats[n].cast_as)]
            members = tuple(sorted({state.kept[self.id], *police}))
            yield Chat("mouthpiece", "Mouthpiece's chat", members, open=True)

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        if isinstance(event, events.MouthpieceChosen):
            return f"{names[event.seat]} is the mouthpiece, and goes on posting without a vote."
        return ""

"""An elected player, whose vote counts twice. It keeps the mayor's seat."""

from collections.abc import Sequence

from rules_engine.day.agenda import open_main_vote
from rules_engine.day.course import close_voting, leaders
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.game.votings import SHORT_VOTE_SHARE, Voting
from rules_engine.moments import Variant


class Mayor(Variant):
    id = "mayor"
    voting = (
        "election",
        Voting(
            "Election of the mayor",
            "The town has no mayor.",
            "Most votes elects a mayor, whose vote counts twice. A tie waits a day.",
            "The election has closed.",
            eliminates=False,
            elects=True,
            heading="Votes for mayor",
            leaves=1 - SHORT_VOTE_SHARE,
            self_votes=True,
            nobody_votes=False,
        ),
    )
    weight_note = "the mayor counts twice"

    def opens_the_day(self, state: State) -> bool:
        return self.id not in state.kept

    def on_deadline(self, step: Step) -> None:
        most = leaders(step.state)
        close_voting(step)
        elected = most[0] if len(most) == 1 else None
        if elected is not None:
            step.keep(self.id, elected)
        step.emit(events.MayorElected(PUBLIC, elected))
        open_main_vote(step)

    def on_deaths(self, step: Step, dead: list[int]) -> None:
        if step.state.kept.get(self.id) in dead:
            step.keep(self.id, None)

    def extra_weights(self, state: State) -> dict[int, int]:
        return {state.kept[self.id]: 1} if self.id in state.kept else {}

    def statuses(self, state: State) -> dict[int, str]:
        return dict.fromkeys(self.extra_weights(state), "mayor")

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        match event:
            case events.MayorElected(seat=int(seat)):
                return f"{names[seat]} is elected mayor."
            case events.MayorElected():
                return "No mayor is elected, so the election is put off for a day."
        return ""

"""The votes that one day can hold, and how long each stays open."""

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK, Clock, Voting
from rules_engine.game.step import Step

# The share of a day that an election takes from its start, and a final vote from its end.
SHORT_VOTE_SHARE = 0.25
PUBLIC_CLOCK = Clock(PUBLIC)


def open_first_vote(step: Step) -> None:
    state, house = step.state, step.state.house
    if house.duel:
        open_voting(step, "duel", _hours(step, 1))
    elif house.mayor and state.mayor is None:
        open_voting(step, "election", _hours(step, SHORT_VOTE_SHARE))
    else:
        open_main_vote(step)


def open_main_vote(step: Step) -> None:
    left = 1 - SHORT_VOTE_SHARE * (step.state.voting == "election")
    if step.state.house.two_votes:
        open_voting(step, "preliminary", _hours(step, left - SHORT_VOTE_SHARE))
    else:
        open_voting(step, "single", _hours(step, left))


def open_final_vote(step: Step) -> None:
    open_voting(step, "final", _hours(step, SHORT_VOTE_SHARE))


def open_voting(
    step: Step, voting: Voting, hours: float, about: tuple[int | None, ...] = ()
) -> None:
    state = step.state
    if voting != state.voting:
        step.emit(events.VotingOpened(PUBLIC, voting, about))
    state.voting = voting
    if voting != "last_words":
        state.votes = []
    give_time(step, hours)


def give_time(step: Step, hours: float) -> None:
    """A new deadline, which a round's earlier readiness must not cut short."""
    step.state.ready = ()
    if GRACE_CLOCK in step.state.clocks:
        step.stop_clock(GRACE_CLOCK)
    step.set_clock(PHASE_CLOCK, hours, PUBLIC_CLOCK)


def _hours(step: Step, share: float) -> float:
    phase = step.state.phase
    return share * step.state.house.hours(phase.kind, phase.number)

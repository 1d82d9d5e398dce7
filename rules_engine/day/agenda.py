"""The votes that one day can hold, and how long each stays open."""

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK, Clock
from rules_engine.game.step import Step
from rules_engine.game.votings import SHORT_VOTE_SHARE, VOTINGS
from rules_engine.moments import variants

PUBLIC_CLOCK = Clock(PUBLIC)


def open_first_vote(step: Step) -> None:
    for variant in variants(step.state.house):
        if variant.voting and variant.opens_the_day(step.state):
            name, voting = variant.voting
            open_voting(step, name, _hours(step, 1 - voting.leaves))
            return
    open_main_vote(step)


def open_main_vote(step: Step) -> None:
    left = VOTINGS[step.state.voting].leaves or 1
    if step.state.house.two_votes:
        open_voting(step, "preliminary", _hours(step, left - SHORT_VOTE_SHARE))
    else:
        open_voting(step, "single", _hours(step, left))


def open_final_vote(step: Step) -> None:
    open_voting(step, "final", _hours(step, SHORT_VOTE_SHARE))


def open_voting(step: Step, voting: str, hours: float, about: tuple[int | None, ...] = ()) -> None:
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

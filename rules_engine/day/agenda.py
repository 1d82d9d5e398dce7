"""The votes that one day can hold, and how long each stays open."""

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK, Clock, Voting
from rules_engine.game.turn import Turn

# The share of a day that an election takes from its start, and a final vote from its end.
SHORT_VOTE_SHARE = 0.25
PUBLIC_CLOCK = Clock(PUBLIC)


def open_first_vote(turn: Turn) -> None:
    state, house = turn.state, turn.state.house
    if house.duel:
        open_voting(turn, "duel", _hours(turn, 1))
    elif house.mayor and state.mayor is None:
        open_voting(turn, "election", _hours(turn, SHORT_VOTE_SHARE))
    else:
        open_main_vote(turn)


def open_main_vote(turn: Turn) -> None:
    left = 1 - SHORT_VOTE_SHARE * (turn.state.voting == "election")
    if turn.state.house.two_votes:
        open_voting(turn, "preliminary", _hours(turn, left - SHORT_VOTE_SHARE))
    else:
        open_voting(turn, "single", _hours(turn, left))


def open_final_vote(turn: Turn) -> None:
    open_voting(turn, "final", _hours(turn, SHORT_VOTE_SHARE))


def open_voting(
    turn: Turn, voting: Voting, hours: float, about: tuple[int | None, ...] = ()
) -> None:
    state = turn.state
    if voting != state.voting:
        turn.emit(events.VotingOpened(PUBLIC, voting, about))
    state.voting = voting
    if voting != "last_words":
        state.votes = []
    give_time(turn, hours)


def give_time(turn: Turn, hours: float) -> None:
    """A new deadline, which a round's earlier readiness must not cut short."""
    turn.state.ready = ()
    if GRACE_CLOCK in turn.state.clocks:
        turn.stop_clock(GRACE_CLOCK)
    turn.set_clock(PHASE_CLOCK, hours, PUBLIC_CLOCK)


def _hours(turn: Turn, share: float) -> float:
    phase = turn.state.phase
    return share * turn.state.house.hours(phase.kind, phase.number)

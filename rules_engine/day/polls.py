"""The votes that one day can hold, and how long each stays open."""

from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import GRACE_CLOCK, PHASE_CLOCK, Clock, Poll
from rules_engine.game.turn import Turn

# The share of a day that an election takes from its start, and a final vote from its end.
SHORT_POLL_SHARE = 0.25


def open_first_poll(turn: Turn) -> None:
    state = turn.state
    if state.house.duel:
        open_poll(turn, "duel", _hours(turn, 1))
    elif state.house.mayor and state.mayor is None:
        open_poll(turn, "election", _hours(turn, SHORT_POLL_SHARE))
    else:
        open_main_poll(turn)


def open_main_poll(turn: Turn) -> None:
    left = 1 - SHORT_POLL_SHARE * (turn.state.poll == "election")
    if turn.state.house.two_votes:
        open_poll(turn, "preliminary", _hours(turn, left - SHORT_POLL_SHARE))
    else:
        open_poll(turn, "single", _hours(turn, left))


def open_final_poll(turn: Turn) -> None:
    open_poll(turn, "final", _hours(turn, SHORT_POLL_SHARE))


def open_poll(turn: Turn, poll: Poll, hours: float, about: tuple[int | None, ...] = ()) -> None:
    state = turn.state
    if poll != state.poll:
        turn.emit(events.PollOpened(PUBLIC, poll, about))
    state.poll = poll
    if poll != "last_words":
        state.votes = []
    give_time(turn, hours)


def give_time(turn: Turn, hours: float) -> None:
    """A new deadline, which a round's earlier readiness must not cut short."""
    turn.state.ready = ()
    if GRACE_CLOCK in turn.state.clocks:
        turn.stop_clock(GRACE_CLOCK)
    turn.set_clock(PHASE_CLOCK, hours, Clock(PUBLIC))


def _hours(turn: Turn, share: float) -> float:
    phase = turn.state.phase
    return share * turn.state.house.hours(phase.kind, phase.number)

"""Votes, the hammer, the deadline and ties."""

from typing import Literal

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import hammer_applies, majority, wagons
from rules_engine.deaths import bury
from rules_engine.endings import find_ending
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import PHASE_CLOCK, Clock, Ending, Order
from rules_engine.game.turn import Death, Turn
from rules_engine.phases import advance, finish

Tied = tuple[int | None, ...]


def vote(turn: Turn, seat: int, target: int | None) -> None:
    state = turn.state
    if state.tied:
        turn.emit(events.Voted(only(seat), seat, target))
        _break_tie(turn, state.tied, target, "last_dead")
    elif (seat, target) not in state.votes:
        state.votes = [*(vote for vote in state.votes if vote[0] != seat), (seat, target)]
        turn.emit(events.Voted(PUBLIC, seat, target))
        _check_hammer(turn)


def unvote(turn: Turn, seat: int) -> None:
    others = [vote for vote in turn.state.votes if vote[0] != seat]
    if others != turn.state.votes:
        turn.state.votes = others
        turn.emit(events.Unvoted(PUBLIC, seat))


def act(turn: Turn, order: Order) -> None:
    turn.spend(order, made=True)
    effect = ABILITIES[order.ability].use(turn, order)
    if effect.deaths:
        bury(turn, effect.deaths)
    if ending := find_ending(turn.state):
        finish(turn, ending)
    elif effect.ends_day:
        _close_voting(turn)
        _eliminate(turn, None)
    else:
        _check_hammer(turn)


def reach_deadline(turn: Turn) -> None:
    state = turn.state
    if state.tied:
        _break_tie(turn, state.tied, turn.draw("tie", state.tied), "random")
        return
    leaders = _leaders(turn)
    if len(leaders) > 1 and _may_extend(turn):
        state.extended = True
        turn.emit(events.DayExtended(PUBLIC, state.house.tie_extension_hours))
        turn.set_clock(PHASE_CLOCK, state.house.tie_extension_hours, Clock(PUBLIC))
        return
    _close_voting(turn)
    if len(leaders) > 1:
        _settle_tie(turn, leaders)
    else:
        _eliminate(turn, leaders[0] if leaders else None)


def _check_hammer(turn: Turn) -> None:
    state = turn.state
    needed = majority(state)
    if hammer_applies(state) and len(state.votes) >= needed:
        leading = wagons(state.votes)[0]
        if len(leading.voters) >= needed:
            _close_voting(turn, hammered=True)
            _eliminate(turn, leading.target)


def _leaders(turn: Turn) -> Tied:
    """In seat order, so that a draw among them does not depend on who voted first."""
    state = turn.state
    counts = {wagon.target: len(wagon.voters) for wagon in wagons(state.votes)}
    most = max(counts.values(), default=0)
    if state.house.at_deadline == "nobody" and most < majority(state):
        return ()
    return tuple(target for target in [*state.living, None] if counts.get(target) == most)


def _may_extend(turn: Turn) -> bool:
    state, house = turn.state, turn.state.house
    return (
        house.tie == "last_dead"
        and house.tie_extension_hours > 0
        and not state.extended
        and len(state.votes) < len(state.living)
    )


def _close_voting(turn: Turn, *, hammered: bool = False) -> None:
    turn.emit(events.VotingClosed(PUBLIC, tuple(turn.state.votes), hammered))


def _settle_tie(turn: Turn, tied: Tied) -> None:
    state, house = turn.state, turn.state.house
    if house.tie == "nobody" or (house.nobody_wins_ties and None in tied):
        _break_tie(turn, tied, None, "nobody")
    elif house.tie == "last_dead" and state.deaths:
        state.tied = tied
        turn.emit(events.TiebreakBegan(PUBLIC, tied))
        turn.emit(events.TiebreakAsked(only(state.deaths[-1]), state.deaths[-1]))
        turn.set_clock(PHASE_CLOCK, house.tiebreak_hours, Clock(PUBLIC))
    else:
        _break_tie(turn, tied, turn.draw("tie", tied), "random")


def _break_tie(
    turn: Turn, tied: Tied, chosen: int | None, by: Literal["last_dead", "random", "nobody"]
) -> None:
    turn.emit(events.TieBroken(PUBLIC, tied, by))
    _eliminate(turn, chosen)


def _eliminate(turn: Turn, seat: int | None) -> None:
    turn.emit(events.Eliminated(PUBLIC, seat))
    if seat is not None:
        if turn.state.role(seat).wins_if_eliminated:
            finish(turn, Ending("alone", (seat,)))
            return
        bury(turn, [Death(seat, "vote")])
    advance(turn)

"""The one way in: a state and a command give a new state and events, or a refusal."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine import day
from rules_engine.abilities import ABILITIES
from rules_engine.ballots import refuse_unvote, refuse_vote
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.commands import Act, CallDraw, Command, Expire, Unvote, Vote
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, Order, Phase, Seat, State
from rules_engine.game.turn import Turn
from rules_engine.line_ups import line_up_faults
from rules_engine.night import course as night
from rules_engine.offers import refuse_act
from rules_engine.phases import begin, finish
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.ruleset import Ruleset


class Outcome(NamedTuple):
    state: State
    events: list[events.Event]


def start(rules: Ruleset, line_up: Sequence[str], seed: str) -> Outcome:
    """Begin a game with these roles in seat order. Raises `UnplayableError` if it cannot be."""
    if faults := line_up_faults(rules, line_up):
        raise UnplayableError(*faults)
    first = Phase(rules.options.opening, 1)
    turn = Turn(State(rules, seed, [Seat(role, role) for role in line_up], first))
    for seat, role in enumerate(line_up):
        turn.emit(events.Dealt(only(seat), seat, role))
        for power in rules.roles[role].powers:
            ABILITIES[power.ability].on_deal(turn, seat, power)
    begin(turn, first)
    return Outcome(turn.state, turn.events)


def step(state: State, command: Command) -> Outcome | Refusal:
    """Never changes `state`. A command that repeats what already stands gives no events."""
    if refusal := _refuse(state, command):
        return refusal
    turn = Turn(state)
    by_day = state.phase.kind == "day"
    match command:
        case Vote(seat, target):
            day.vote(turn, seat, target)
        case Unvote(seat):
            day.unvote(turn, seat)
        case Act(seat, ability, targets, carrier):
            carried = targets and ABILITIES[ability].carriers(state, seat)
            order = Order(seat, ability, tuple(targets), carrier if carried else None)
            (day.act if by_day else night.act)(turn, order)
        case Expire() if by_day:
            day.reach_deadline(turn)
        case Expire(clock):
            night.expire(turn, clock)
        case CallDraw():
            finish(turn, Ending("draw"))
    return Outcome(turn.state, turn.events)


def _refuse(state: State, command: Command) -> Refusal | None:
    if state.ending:
        return Refusal.GAME_OVER
    if isinstance(command, CallDraw):
        return None
    if isinstance(command, Expire):
        return None if command.clock in state.clocks else Refusal.NO_SUCH_CLOCK
    if not 0 <= command.seat < len(state.seats):
        return Refusal.NO_SUCH_SEAT
    if isinstance(command, Vote):
        return refuse_vote(state, command.seat, command.target)
    if isinstance(command, Unvote):
        return refuse_unvote(state, command.seat)
    return refuse_act(state, command)

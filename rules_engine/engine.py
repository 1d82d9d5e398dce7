"""The one way in: a state and a command give a new state and events, or a refusal."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.abilities import ABILITIES
from rules_engine.ballots import refuse_unvote, refuse_vote
from rules_engine.day import course as day
from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.commands import (
    Abandon,
    Act,
    CallDraw,
    Command,
    Expire,
    Spoke,
    Tell,
    Unvote,
    Vote,
)
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, Order, State, new_seat
from rules_engine.game.turn import Turn
from rules_engine.line_ups import is_playable, line_up_faults
from rules_engine.night import course as night
from rules_engine.offers import refuse_act
from rules_engine.phases import begin, finish, first_phase
from rules_engine.repairs import refuse_repair, repair
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.ruleset import Ruleset
from rules_engine.speech import spoke, why_silent
from rules_engine.text.words import one_line

_SEATLESS = (Expire, CallDraw, Abandon)


class Outcome(NamedTuple):
    state: State
    events: list[events.Event]


def start(rules: Ruleset, line_up: Sequence[str], seed: str, unseen: str | None = None) -> Outcome:
    """Begin a game with these roles in seat order. Raises `UnplayableError` if it cannot be.

    `unseen` is the card that an extra hand leaves over.
    """
    if not is_playable(rules, line_up, unseen):
        raise UnplayableError(*line_up_faults(rules, line_up, unseen))
    first = first_phase(rules.options)
    turn = Turn(State(rules, seed, list(map(new_seat, line_up)), first, unseen=unseen))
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
    if isinstance(command, Vote):
        day.vote(turn, command.seat, command.target)
    elif isinstance(command, Act):
        _act(turn, command)
    elif isinstance(command, Expire):
        _expire(turn, command.clock)
    elif isinstance(command, Unvote):
        day.unvote(turn, command.seat)
    elif isinstance(command, Spoke):
        spoke(turn, command.seat)
    elif isinstance(command, CallDraw):
        finish(turn, Ending("draw"))
    elif isinstance(command, Abandon):
        finish(turn, Ending("abandoned"))
    else:
        repair(turn, command)
    if state.phase.kind != "day" and state.house.night_ends != "deadline":
        same_phase = turn.state.phases_begun == state.phases_begun
        if same_phase and turn.events and not isinstance(command, Spoke | Tell):
            night.end_early(turn)
    return Outcome(turn.state, turn.events)


def _act(turn: Turn, act: Act) -> None:
    ability = ABILITIES[act.ability]
    carried = act.carrier is not None and act.targets and ability.carriers(turn.state, act.seat)
    carrier = act.carrier if carried else None
    text = one_line(act.text) if act.text and act.targets else ""
    order = Order(act.seat, act.ability, tuple(act.targets), carrier, text, advance=act.advance)
    timing = ability.timing
    if timing == "house":
        ability.use(turn, order)
        day.check_hammer(turn)
    elif timing == "day" and not ability.standing:
        day.act(turn, order)
    else:
        night.act(turn, order)


def _expire(turn: Turn, clock: str) -> None:
    if turn.state.clocks[clock].seat is not None:
        night.lapse(turn, clock)
    elif turn.state.phase.has_votes:
        day.reach_deadline(turn)
    else:
        night.end_night(turn)


def _refuse(state: State, command: Command) -> Refusal | None:
    if state.ending:
        return Refusal.GAME_OVER
    if isinstance(command, _SEATLESS):
        missing = isinstance(command, Expire) and command.clock not in state.clocks
        return Refusal.NO_SUCH_CLOCK if missing else None
    if not 0 <= command.seat < len(state.seats):
        return Refusal.NO_SUCH_SEAT
    if isinstance(command, Vote):
        return refuse_vote(state, command.seat, command.target)
    if isinstance(command, Act):
        return refuse_act(state, command)
    if isinstance(command, Spoke):
        return Refusal.SILENT if why_silent(state, command.seat) else None
    if isinstance(command, Unvote):
        return refuse_unvote(state, command.seat)
    return refuse_repair(state, command)

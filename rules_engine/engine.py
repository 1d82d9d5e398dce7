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
    HostCommand,
    JudgeGoal,
    Repair,
    Spoke,
    Tell,
    Unvote,
    VariantCommand,
    Vote,
)
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, Order, Seat, State
from rules_engine.game.step import Step
from rules_engine.goals import refuse_judgement
from rules_engine.host.commands import obey, refuse_host
from rules_engine.line_ups import is_playable, line_up_faults
from rules_engine.moments import variant_for
from rules_engine.night import course as night
from rules_engine.offers import refuse_act, timing_now
from rules_engine.phases import begin, finish, first_phase
from rules_engine.repairs import refuse_repair, repair
from rules_engine.resolver import apply
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.ruleset import Ruleset
from rules_engine.speech import spoke, why_silent
from rules_engine.text.words import one_line
from rules_engine.traits import waits

_OfOneSeat = Vote | Act | Unvote | Spoke | Repair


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
    cards = {role: Seat.deal(rules, role) for role in set(line_up)}
    work = Step(State(rules, seed, [cards[role] for role in line_up], first, unseen=unseen))
    for seat, role in enumerate(line_up):
        work.emit(events.Dealt(only(seat), seat, rules.card(role)))
        for power in cards[role].powers:
            ABILITIES[power.ability].on_deal(work, seat, power)
    begin(work, first)
    return Outcome(work.state, work.events)


def step(state: State, command: Command) -> Outcome | Refusal:
    """Never changes `state`. A command that repeats what already stands gives no events."""
    if refusal := _refuse(state, command):
        return refusal
    work = Step(state)
    if isinstance(command, Vote):
        day.vote(work, command.seat, command.target)
    elif isinstance(command, Act):
        _act(work, command)
    elif isinstance(command, Expire):
        _expire(work, command.clock)
    elif isinstance(command, Unvote):
        day.unvote(work, command.seat)
    elif isinstance(command, Spoke):
        spoke(work, command.seat)
    elif isinstance(command, CallDraw):
        finish(work, Ending("draw"))
    elif isinstance(command, Abandon):
        finish(work, Ending("abandoned"))
    elif isinstance(command, HostCommand | VariantCommand):
        # A ruling that only waits must not move any clock.
        _obey(work, command)
        waits.settle(work)
        return Outcome(work.state, work.events)
    else:
        repair(work, command)
    waits.settle(work)
    if state.phase.kind != "day" and state.house.night_ends != "deadline":
        same_phase = work.state.phases_begun == state.phases_begun
        if same_phase and work.events and not isinstance(command, Spoke | Tell):
            night.end_early(work)
    return Outcome(work.state, work.events)


def _obey(work: Step, command: HostCommand | VariantCommand) -> None:
    if not isinstance(command, VariantCommand):
        obey(work, command)
    elif variant := variant_for(work.state.house, command):
        variant.obey(work, command)


def _act(work: Step, act: Act) -> None:
    ability = ABILITIES[act.ability]
    carried = act.carrier is not None and act.targets and ability.carriers(work.state, act.seat)
    carrier = act.carrier if carried else None
    text = one_line(act.text) if act.text and act.targets else ""
    order = Order(act.seat, act.ability, tuple(act.targets), carrier, text, advance=act.advance)
    timing = ability.timing
    if work.state.phase.kind != "night":
        timing = timing_now(work.state, ability, work.state.seats[act.seat].power(act.ability))
    if timing == "house":
        apply(work, ability.use(work, order))
        day.check_hammer(work)
    elif timing == "day" and not ability.standing:
        day.act(work, order)
    else:
        night.act(work, order)


def _expire(work: Step, clock: str) -> None:
    if work.state.clocks[clock].seat is not None:
        night.lapse(work, clock)
    elif work.state.wait:
        waits.lapse(work, work.state.wait)
    elif work.state.phase.has_votes:
        day.reach_deadline(work)
    else:
        night.end_night(work)


def _refuse(state: State, command: Command) -> Refusal | None:
    if state.ending and not isinstance(command, JudgeGoal):
        return Refusal.GAME_OVER
    if isinstance(command, _OfOneSeat):
        return _refuse_for_seat(state, command)
    if isinstance(command, Expire):
        return None if command.clock in state.clocks else Refusal.NO_SUCH_CLOCK
    if isinstance(command, JudgeGoal):
        return refuse_judgement(state, command)
    if isinstance(command, VariantCommand):
        variant = variant_for(state.house, command)
        return variant.refuse(state, command) if variant else Refusal.NOT_IN_THIS_GAME
    return None if isinstance(command, CallDraw | Abandon) else refuse_host(state, command)


def _refuse_for_seat(state: State, command: _OfOneSeat) -> Refusal | None:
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

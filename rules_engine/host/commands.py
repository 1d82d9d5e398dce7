"""A host's rulings as they arrive, and the commands that steer the course of a game."""

from rules_engine.abilities import ABILITIES
from rules_engine.day import course as day
from rules_engine.day.agenda import give_time
from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC
from rules_engine.game.commands import (
    Declare,
    HoldDusk,
    HostCommand,
    JudgeGoal,
    ResumeVote,
    SetEndings,
    SkipNext,
    SkipPhase,
    TakeBack,
)
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import Answer, Ending, Phase, State
from rules_engine.game.step import Step
from rules_engine.goals import judge_goal
from rules_engine.host.carrying_out import DEATHS, by_day
from rules_engine.host.checks import refuse_ruling, would_wait
from rules_engine.moments import variants, why_no_rulings
from rules_engine.night.course import end_early
from rules_engine.phases import advance, finish, judge, next_phase
from rules_engine.referrals import give_answer, late_ruling, refuse_answer
from rules_engine.repairs import follow_up
from rules_engine.rules.house_rules import MAX_HOURS


def refuse_host(state: State, command: HostCommand) -> Refusal | None:
    match command:
        case Answer():
            return refuse_answer(state, command)
        case Ruling():
            ruling = command.tidied()
            return None if ruling in state.rulings else refuse_ruling(state, ruling)
        case TakeBack(ruling):
            return None if ruling.tidied() in state.rulings else Refusal.NO_SUCH_RULING
        case Declare(winners):
            known = all(0 <= seat < len(state.seats) for seat in winners)
            return None if known else Refusal.NO_SUCH_SEAT
    if refusal := why_no_rulings(state.house):
        return refusal
    if state.wait and isinstance(command, SkipPhase | ResumeVote):
        return Refusal.WAITING
    match command:
        case HoldDusk(hours) | ResumeVote(hours) if not 0 <= hours <= MAX_HOURS:
            return Refusal.BAD_HOURS
        case ResumeVote(hours) if state.dusk is None or not hours:
            return Refusal.NOT_DUSK if hours else Refusal.BAD_HOURS
        case SetEndings(automatic=False) if state.house.leaderless:
            return Refusal.NO_LEADER
        case SkipNext(skip=True):
            coming = next_phase(state.house, state.phase)
            alike = coming.kind == state.phase.kind
            return Refusal.NOTHING_BETWEEN if alike else _refuse_skip(state, coming)
        case SkipPhase():
            waiting = any(ruling.kind != "flip" for ruling in state.rulings)
            return Refusal.RULINGS_WAIT if waiting else _refuse_skip(state, state.phase)
    return None


def _refuse_skip(state: State, phase: Phase) -> Refusal | None:
    if not (phase.has_orders and phase.number == 1):
        return None
    undecided = any(
        ABILITIES[power.ability].timing == "first_night"
        and not any(use.ability == power.ability for use in seat.uses)
        for seat in state.seats
        if seat.alive
        for power in seat.powers
    )
    needed = any(variant.needs_first_night for variant in variants(state.house))
    return Refusal.FIRST_NIGHT_NEEDED if undecided or needed else None


def obey(step: Step, command: HostCommand) -> None:
    state = step.state
    match command:
        case Ruling():
            _rule(step, command.tidied())
        case TakeBack(ruling):
            state.rulings = tuple(other for other in state.rulings if other != ruling.tidied())
            step.emit(events.RulingTakenBack(HOSTS, ruling.tidied()))
        case Answer():
            _answer(step, command)
        case JudgeGoal():
            judge_goal(step, command)
        case Declare(winners):
            finish(step, Ending("declared", tuple(sorted(set(winners)))))
        case HoldDusk(hours) if hours != state.dusk_hours:
            state.dusk_hours = hours
            step.emit(events.DuskHoldSet(HOSTS, hours))
        case ResumeVote(hours):
            state.dusk = None
            step.emit(events.VotingResumed(PUBLIC))
            give_time(step, hours)
        case SetEndings(automatic) if automatic != (state.house.endings == "automatic"):
            _set_endings(step, automatic=automatic)
        case SkipNext(skip) if skip != state.skip_next:
            state.skip_next = skip
            step.emit(events.SkipSet(HOSTS, next_phase(state.house, state.phase), skip))
        case SkipPhase():
            step.emit(events.PhaseSkipped(PUBLIC, state.phase, begun=True))
            if state.phase.has_orders:
                state.marks = ()
            advance(step)


def _answer(step: Step, answer: Answer) -> None:
    ruling = late_ruling(step.state, answer)
    give_answer(step, answer)
    if ruling:
        _rule(step, ruling)


def _rule(step: Step, ruling: Ruling) -> None:
    state = step.state
    if ruling in state.rulings:
        return
    if not would_wait(state, ruling):
        _act_at_once(step, ruling)
        return
    for earlier in filter(ruling.replaces, state.rulings):
        step.emit(events.RulingTakenBack(HOSTS, earlier))
    state.rulings = (*(other for other in state.rulings if not ruling.replaces(other)), ruling)
    step.emit(events.Ruled(HOSTS, ruling, waits=True))


def _act_at_once(step: Step, ruling: Ruling) -> None:
    state, before = step.state, step.state.copy()
    step.fulfil(ruling)
    by_day(step, ruling)
    if ruling.kind == "tell":
        return
    if ruling.kind in DEATHS and state.phase.has_votes and not state.tied:
        # No more than follows a player's shot, or players could tell the two apart.
        if state.deaths != before.deaths and not judge(step):
            day.check_hammer(step)
    else:
        follow_up(step, before)
    if state.phase.kind != "day" and state.phases_begun == before.phases_begun:
        end_early(step)


def _set_endings(step: Step, *, automatic: bool) -> None:
    state = step.state
    house = state.house.model_copy(update={"endings": "automatic" if automatic else "host"})
    state.rules = state.rules.model_copy(update={"options": house})
    state.told_ending = None
    step.emit(events.EndingsSet(PUBLIC, automatic))
    if not automatic:
        state.lylo = False
    judge(step)

"""A goal in the host's own words, which only the host can judge."""

from dataclasses import replace

from rules_engine.game import events
from rules_engine.game.audience import HOSTS, PUBLIC
from rules_engine.game.commands import JudgeGoal
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, State
from rules_engine.game.step import Step


def own_goal(state: State, seat: int) -> str:
    """Love, or a move to another side, puts an end to it."""
    role = state.role(seat)
    return role.goal if role.side == state.side(seat) and not state.wins_as_lover(seat) else ""


def with_own_goals(state: State, ending: Ending) -> Ending:
    """Such a seat wins by its goal or not at all. Until the host has said which, it is pending."""
    if ending.kind in ("draw", "abandoned", "declared") or state.house.leaderless:
        return ending
    for number, seat in enumerate(state.seats):
        if own_goal(state, number):
            ending = _judged(ending, number, seat.goal_met if seat.may_win else False)
    return ending


def _judged(ending: Ending, seat: int, met: bool | None) -> Ending:
    def having(seats: tuple[int, ...], *, wanted: bool) -> tuple[int, ...]:
        return tuple(sorted({*seats, seat} if wanted else set(seats) - {seat}))

    winners = having(ending.winners, wanted=bool(met))
    also = having(ending.also, wanted=bool(met))
    kind = "nobody" if ending.kind == "alone" and winners == also else ending.kind
    pending = having(ending.pending, wanted=met is None)
    return replace(ending, kind=kind, winners=winners, also=also, pending=pending)


def refuse_judgement(state: State, command: JudgeGoal) -> Refusal | None:
    if not 0 <= command.seat < len(state.seats):
        return Refusal.NO_SUCH_SEAT
    if state.ending and (command.seat not in state.ending.pending or command.met is None):
        return Refusal.GAME_OVER
    return None if own_goal(state, command.seat) else Refusal.NO_OWN_GOAL


def judge_goal(step: Step, command: JudgeGoal) -> None:
    """Secret and open to change while the game runs. After its end, public and final."""
    state, seat = step.state, command.seat
    if state.seats[seat].goal_met != command.met:
        step.change(seat, goal_met=command.met)
        step.emit(events.GoalJudged(PUBLIC if state.ending else HOSTS, seat, command.met))
        if state.ending:
            state.ending = _judged(state.ending, seat, command.met)

"""A host judges the goals that they wrote, during the game or once it has ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import reverse

import rules_engine
from games.access import Viewer
from games.core import hooks, notices
from games.core.consent import require_consent
from games.core.host_tasks import HostTask
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError, RepeatedError
from games.core.steps import store_step
from games.saves import put_state
from rules_engine import Outcome, Refusal
from rules_engine.game.commands import JudgeGoal
from rules_engine.game.events import Event, GameEnded
from rules_engine.goals import own_goal
from rules_engine.saves import save_record


@dataclass(frozen=True, slots=True)
class Goal:
    seat: int
    name: str
    role: str
    text: str
    met: bool | None
    # It can still be judged.
    open: bool


def goals(viewer: Viewer) -> list[Goal]:
    if not viewer.moderates or viewer.game.in_signup:
        return []
    state, names = viewer.table.state, viewer.table.names
    judgeable = state.ending.pending if state.ending else range(len(names))
    return [
        Goal(
            number, names[number], state.role(number).name, text, seat.goal_met, number in judgeable
        )
        for number, seat in enumerate(state.seats)
        if (text := own_goal(state, number))
    ]


def judge_goal(move: Move, seat: int, met: bool | None, *, agreed: str | None = None) -> None:
    with writing(move) as locked:
        if not locked.viewer.moderates or locked.game.in_signup:
            raise RefusedError("Only a host who sees the secrets and holds no seat can do that.")
        command = JudgeGoal(seat, met)
        outcome = rules_engine.step(locked.state, command)
        if isinstance(outcome, Refusal):
            raise RefusedError(outcome.message)
        if not outcome.events:
            raise RepeatedError("That is already so.")
        words = locked.narrator.tell(outcome.events[0])
        if locked.game.finished:
            words += f" {locked.names[seat]} {'wins' if met else 'does not win'}."
            require_consent([words, "Everyone is told, and it cannot be changed."], agreed)
        locked.log_host_act("JudgeOwnGoal", words, seat=seat)
        if locked.game.finished:
            _amend_the_end(locked, command, outcome, words)
        else:
            store_step(locked, command, outcome)


def _amend_the_end(locked: LockedGame, command: JudgeGoal, outcome: Outcome, words: str) -> None:
    """`store_step` would post the end of the game again."""
    game, locked.state = locked.game, outcome.state
    locked.log(save_record(command), [save_record(event) for event in outcome.events])
    put_state(game, outcome.state)
    if ending := outcome.state.ending:
        game.verdict = locked.narrator.verdict(ending)
    game.save()
    notices.announce(locked, "A goal is judged", words)


def follow_step(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    for event in events:
        if isinstance(event, GameEnded) and event.ending.pending:
            words = locked.narrator.pending(event.ending).strip()
            notices.announce(locked, "The winners are not final", words)
            text = "The game has ended, and the winners wait for you to judge a goal."
            hooks.needs_host.send(None, locked=locked, text=text, moderators_only=True)


def host_tasks(viewer: Viewer) -> list[HostTask]:
    url = reverse("host_goals", args=[viewer.game.slug])
    return [
        HostTask(f"Did {goal.name} meet their goal? {goal.text}", url, "Judge it", urgent=True)
        for goal in (goals(viewer) if viewer.game.finished else ())
        if goal.open
    ]

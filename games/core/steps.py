"""Stores a step of the engine, and writes every other row from its events."""

from datetime import timedelta
from typing import Any

from django.db.models import JSONField, Value
from django.db.models.functions import Coalesce

import rules_engine
from games.core import hooks, notices, timekeeping, waits
from games.core.faults import resolving
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.telling.scenes import Told, scenes_for
from games.models import Deadline, Game, Nomination, Phase, Player, Post, SubmittedAction, Vote
from games.saves import put_state
from games.table import Table
from rules_engine import Command, Expire, Outcome, Refusal, events
from rules_engine.game.audience import only
from rules_engine.saves import save_record


def attempt(table: Table, command: Command) -> Outcome:
    """What a command would lead to. Nothing is stored until it is recorded."""
    if not table.game.running:
        raise RefusedError("The game is over." if table.game.finished else "It has not begun.")
    with resolving():
        outcome = rules_engine.step(table.state, command)
    if isinstance(outcome, Refusal):
        raise RefusedError(outcome.message)
    return outcome


@resolving()
def store_step(
    locked: LockedGame,
    command: Command | dict[str, Any],
    outcome: Outcome,
    post: Post | None = None,
) -> None:
    """`post` is the one that carried the vote, if there was one."""
    locked.log(
        command if isinstance(command, dict) else save_record(command),
        [save_record(event) for event in outcome.events],
    )
    held = locked.game.result_held
    scenes = _scenes(locked, command, outcome)
    locked.state = outcome.state
    for event in outcome.events:
        if event.audience.public and isinstance(event, events.Unvoted) and not post:
            _store_vote(locked, event, notices.vote_lapses(locked, event.seat), by_host=False)
        elif post and event.audience.public and isinstance(event, events.Voted | events.Unvoted):
            _store_vote(locked, event, post, by_host=post.kind == Post.Kind.NOTICE)
        elif isinstance(event, events.Shot) and not event.hit:
            # Its notice is pushed, and only the shooter's own forms have changed.
            locked.changed(only(event.seat))
        else:
            _apply(locked, event)
            locked.changed(event.audience)
    timekeeping.follow_step(locked, outcome.events, was_held=held)
    put_state(locked.game, outcome.state)
    # Nearly every step is a vote that changes nothing else, and the row has fifty columns.
    only_votes = all(isinstance(event, events.Voted | events.Unvoted) for event in outcome.events)
    locked.game.save(update_fields=["state", "held_turn"] if post and only_votes else None)
    notices.report(locked, outcome.events, scenes)
    hooks.stepped.send(None, locked=locked, events=outcome.events, command=command)
    if post and post.kind == Post.Kind.PLAYER:
        timekeeping.extend_for_late_vote(locked, outcome.events)


def _scenes(locked: LockedGame, command: Command | dict[str, Any], outcome: Outcome) -> Told | None:
    """A modkill or a draw can end a night too, but that is not its dawn."""
    if isinstance(command, dict):
        return None
    phase = locked.state.phase
    if locked.state.wait:
        return None  # They were told as the wait began.
    if phase.has_orders and not isinstance(command, Expire | rules_engine.Vote):
        return None
    return scenes_for(locked.game, phase, outcome.events)


def _apply(locked: LockedGame, event: events.Event) -> None:
    game = locked.game
    match event:
        case events.PhaseBegan(phase=phase):
            _end_phase(locked)
            game.voting = ""
            game.phase = Phase.objects.create(
                game=game, kind=phase.kind, number=phase.number, started_at=locked.now
            )
        case events.Reopened():
            _reopen_phase(locked)
        case events.VotingOpened(voting=voting) if voting != "last_words":
            game.voting = voting
        case events.GameEnded(ending=ending):
            _end_phase(locked)
            game.status, game.finished_at, game.paused_at = Game.Status.FINISHED, locked.now, None
            game.verdict = locked.narrator.verdict(ending)
            game.timers.all().delete()
        case events.ClockSet(clock=clock, hours=hours):
            # In a pause the clocks stand at the moment it began; resuming moves them all on.
            due_at = (game.paused_at or locked.now) + timedelta(hours=hours)
            fresh = {"due_at": due_at, "late_minutes": 0, "rounded_seconds": 0}
            Deadline.objects.update_or_create(game=game, clock=clock, defaults=fresh)
        case events.WaitBegan():
            waits.begin_wait(locked, event)
        case events.WaitEnded():
            waits.end_wait(locked, event)
        case events.ClockStopped(clock=clock):
            game.deadlines.filter(clock=clock).delete()
        case events.Died(seat=seat) | events.Revived(seat=seat):
            locked.players[seat].alive = isinstance(event, events.Revived)
            locked.players[seat].save(update_fields=["alive"])
        case events.Ordered(order=order) if game.phase_id:
            player = locked.players[order.seat]
            SubmittedAction.objects.create(
                phase_id=game.phase_id,
                player=player,
                holder_id=_sender(locked, player),
                ability=order.ability,
                targets=order.targets,
                carrier=order.carrier,
                sent_at=locked.now,
            )


def _sender(locked: LockedGame, player: Player) -> int | None:
    """The member of a hydra who made the move, and otherwise the seat's holder."""
    return locked.user.pk if locked.user and locked.user.pk in player.user_ids else player.user_id


def _end_phase(locked: LockedGame) -> None:
    game = locked.game
    game.deadlines.all().delete()
    game.timers.filter(ends_with_phase=True).delete()
    if game.phase_id:
        phase = Phase.objects.filter(pk=game.phase_id)
        # A wait for a last shot has stored it already.
        last = Coalesce("last_state", Value(game.state, JSONField()))
        phase.update(ended_at=locked.now, last_state=last)


def _reopen_phase(locked: LockedGame) -> None:
    """A fresh row, so that no form sent from before the undo can land after it."""
    game, state = locked.game, locked.state
    kind, number = state.phase.kind, state.phase.number
    _end_phase(locked)
    earlier = game.phases.filter(kind=kind, number=number, undone=False).latest("pk")
    game.phases.filter(pk__gt=earlier.pk).update(undone=True)
    game.phase = Phase.objects.create(
        game=game, kind=kind, number=number, started_at=locked.now, reopens=earlier
    )
    game.voting = "" if state.voting in ("single", "last_words") else state.voting
    for named in earlier.nominations.all():
        game.phase.nominations.create(player_id=named.player_id, post_number=named.post_number)


def _store_vote(
    locked: LockedGame, event: events.Voted | events.Unvoted, post: Post, *, by_host: bool
) -> None:
    player = locked.players[event.seat]
    target = event.target if isinstance(event, events.Voted) else None
    Vote(
        phase_id=post.phase_id,
        player=player,
        holder_id=_sender(locked, player),
        target=None if target is None else locked.players[target],
        unvote=isinstance(event, events.Unvoted),
        by_host=by_host,
        post_number=post.number,
    ).save()
    if target is not None:
        nominate(locked, target, post)
    # Everyone gets the new tally ready-made; only the voter's own forms have changed.
    locked.push_tally(post.number)
    locked.changed(only(event.seat))


def nominate(locked: LockedGame, seat: int, post: Post) -> None:
    if locked.state.house.poll and post.phase_id:
        _, is_new = Nomination.objects.get_or_create(
            phase_id=post.phase_id,
            player=locked.players[seat],
            defaults={"post_number": post.number},
        )
        if is_new:
            locked.changed()

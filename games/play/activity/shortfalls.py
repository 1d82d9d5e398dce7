"""A day ends, and whoever is short of posts is replaced or excused."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from games.access import THREAD
from games.access.rights import may_excuse, may_settle
from games.core import hooks
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Phase, Post, Shortfall
from games.play.activity import counting
from games.play.activity.behind import waiting_shortfalls
from games.play.activity.play_time import Day, day_of
from games.play.activity.prods import tell_player
from games.play.activity.standings import Standing, standings
from games.play.seats.replacements import open_seat
from games.table import post_minimum
from rules_engine import events
from rules_engine.game.events import Event
from rules_engine.text.words import counted, listed

Outcome = Shortfall.Outcome

_MOVES_THE_COUNT = (events.PhaseBegan, events.Reopened, events.Died, events.ClockSet)


def follow_step(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    if any(isinstance(event, _MOVES_THE_COUNT) for event in events) and locked.game.running:
        _follow_phases(locked, events)
        counting.recount(locked)


def replace(move: Move, seat: int) -> str:
    with writing(move) as locked:
        missed = _require_waiting(locked, seat)
        _replace(locked, missed)
        return f"{locked.names[seat]}'s seat is open."


def excuse(move: Move, *seats: int) -> str:
    with writing(move) as locked:
        if not seats:
            raise RefusedError("Choose a player to excuse.")
        for seat in seats:
            _excuse(locked, seat)
        return f"You excused {listed(locked.names[seat] for seat in seats)}."


def judge_again(locked: LockedGame, post: Post) -> None:
    """The host has struck, hidden or restored a post. What follows always waits for their word."""
    phase, player = post.phase, post.player
    if not (phase and player and post.room.key == THREAD and locked.game.running):
        return
    if phase.kind == "night" or phase.undone or not post_minimum(locked):
        return
    day = day_of(locked, phase, locked.now)
    if day.phase.ended_at:
        player.shortfalls.filter(phase__in=day.ids, outcome=Outcome.WAITING).delete()
        _note(locked, day, [standings(locked, day, locked.now)[player.seat]])


def _excuse(locked: LockedGame, seat: int) -> None:
    missed, player = _require_waiting(locked, seat), locked.players[seat]
    if not may_excuse(locked.viewer, player):
        raise RefusedError("You cannot excuse yourself.")
    _close(missed, Outcome.EXCUSED)
    days = listed(str(row.phase) for row in missed)
    locked.log_host_act("Excuse", f"Excused {player.name}'s shortfall in {days}.", seat=seat)
    text = f"The host excuses your shortfall in {days}. You keep your seat."
    tell_player(locked, player, "Excused", text, "The host has excused you.")


def _follow_phases(locked: LockedGame, happened: Sequence[events.Event]) -> None:
    game = locked.game
    if not post_minimum(locked) or game.phase is None:
        return
    if any(isinstance(event, events.Reopened) for event in happened):
        # The day goes on, and will be judged when it ends again.
        same = {"phase__kind": game.phase.kind, "phase__number": game.phase.number}
        Shortfall.objects.filter(phase__game=game, outcome=Outcome.WAITING, **same).delete()
    elif any(isinstance(event, events.PhaseSkipped) and event.begun for event in happened):
        return  # Nothing in a day that the host has skipped counts.
    elif any(isinstance(event, events.PhaseBegan) for event in happened):
        ended = game.phases.filter(undone=False).exclude(ended_at=None).last()
        if ended and ended.kind != "night":
            with _as_the_site(locked):
                _judge(locked, ended)


def _judge(locked: LockedGame, ended: Phase) -> None:
    day = day_of(locked, ended, locked.now)
    missed = _note(locked, day, standings(locked, day, locked.now))
    if locked.state.house.missed_minimum == "replace":
        for row in missed:
            _replace(locked, [row])
        return
    for row in missed:
        text = (
            f"You ended {ended} with {row.posts} of the {counted(row.owed, 'post')} that you owed."
            " The host will replace or excuse you. Until then, you play on."
        )
        tell_player(locked, row.player, "Too few posts", text, "You missed the post minimum.")
    if missed:
        text = f"{counted(len(missed), 'player')} missed the post minimum in {ended}."
        hooks.needs_host.send(None, locked=locked, text=text)


def _note(locked: LockedGame, day: Day, rows: Sequence[Standing]) -> list[Shortfall]:
    """Whoever was excused before an undo stays excused."""
    judged = set(Shortfall.objects.filter(phase__in=day.ids).values_list("holder", flat=True))
    return Shortfall.objects.bulk_create(
        Shortfall(
            player=row.player,
            holder_id=row.player.user_id,
            phase=day.phase,
            posts=row.counted,
            owed=row.owed,
        )
        for row in rows
        if row.short and row.player.user_id and row.player.user_id not in judged
    )


def _replace(locked: LockedGame, missed: Sequence[Shortfall]) -> None:
    _close(missed, Outcome.REPLACED)
    open_seat(locked, missed[0].player.seat, "inactive")


def _close(missed: Sequence[Shortfall], outcome: str) -> None:
    Shortfall.objects.filter(pk__in=[row.pk for row in missed]).update(outcome=outcome)


def _require_waiting(locked: LockedGame, seat: int) -> list[Shortfall]:
    if not may_settle(locked.viewer):
        raise RefusedError("Only the game's host, or a co-host who sees the roles, can do that.")
    missed = [row for row in waiting_shortfalls(locked) if row.player.seat == seat]
    if not missed:
        raise RefusedError("That no longer waits for you: it has been settled meanwhile.")
    return missed


@contextmanager
def _as_the_site(locked: LockedGame) -> Iterator[None]:
    """Or the log would lay a replacement at the door of whoever cast the hammer."""
    user, locked.user = locked.user, None
    try:
        yield
    finally:
        locked.user = user

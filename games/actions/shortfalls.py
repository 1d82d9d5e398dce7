"""A day ends, and whoever is short of posts is replaced or excused."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from games.access import THREAD
from games.access.rights import may_excuse, may_settle
from games.actions import absences, counting, hooks
from games.actions.path import Move, writing
from games.actions.prods import tell_player
from games.actions.refusals import RefusedError
from games.actions.replacements import open_seat
from games.actions.write import Write
from games.models import Phase, Player, Post, Shortfall
from games.queries.activity import waiting_shortfalls
from games.queries.play_time import Day, day_of
from games.queries.standings import Standing, standings
from games.table import post_minimum
from rules_engine import events
from rules_engine.game.events import Event
from rules_engine.text.words import counted, listed

Outcome = Shortfall.Outcome

_MOVES_THE_COUNT = (events.PhaseBegan, events.Reopened, events.Died, events.ClockSet)


def follow_step(write: Write, events: Sequence[Event], **_: Any) -> None:
    if any(isinstance(event, _MOVES_THE_COUNT) for event in events) and write.game.running:
        _follow_phases(write, events)
        counting.recount(write)


def follow_seat(write: Write, player: Player, **_: Any) -> None:
    """An absence leaves with the person who declared it."""
    if player.away_until:
        absences.show(write, player, None, None)


def replace(move: Move, seat: int) -> str:
    with writing(move) as write:
        missed = _require_waiting(write, seat)
        _replace(write, missed)
        return f"{write.names[seat]}'s seat is open."


def excuse(move: Move, *seats: int) -> str:
    with writing(move) as write:
        if not seats:
            raise RefusedError("Choose a player to excuse.")
        for seat in seats:
            _excuse(write, seat)
        return f"You excused {listed(write.names[seat] for seat in seats)}."


def judge_again(write: Write, post: Post) -> None:
    """The host has struck, hidden or restored a post. What follows always waits for their word."""
    phase, player = post.phase, post.player
    if not (phase and player and post.room.key == THREAD and write.game.running):
        return
    if phase.kind == "night" or phase.undone or not post_minimum(write):
        return
    day = day_of(write, phase, write.now)
    if day.phase.ended_at:
        player.shortfalls.filter(phase__in=day.ids, outcome=Outcome.WAITING).delete()
        _note(write, day, [standings(write, day, write.now)[player.seat]])


def _excuse(write: Write, seat: int) -> None:
    missed, player = _require_waiting(write, seat), write.players[seat]
    if not may_excuse(write.viewer, player):
        raise RefusedError("You cannot excuse yourself.")
    _close(missed, Outcome.EXCUSED)
    days = listed(str(row.phase) for row in missed)
    write.log_host_act("Excuse", f"Excused {player.name}'s shortfall in {days}.", seat=seat)
    text = f"The host excuses your shortfall in {days}. You keep your seat."
    tell_player(write, player, "Excused", text, "The host has excused you.")


def _follow_phases(write: Write, happened: Sequence[events.Event]) -> None:
    game = write.game
    if not post_minimum(write) or game.phase is None:
        return
    if any(isinstance(event, events.Reopened) for event in happened):
        # The day goes on, and will be judged when it ends again.
        same = {"phase__kind": game.phase.kind, "phase__number": game.phase.number}
        Shortfall.objects.filter(phase__game=game, outcome=Outcome.WAITING, **same).delete()
    elif any(isinstance(event, events.PhaseBegan) for event in happened):
        ended = game.phases.filter(undone=False).exclude(ended_at=None).last()
        if ended and ended.kind != "night":
            with _as_the_site(write):
                _judge(write, ended)


def _judge(write: Write, ended: Phase) -> None:
    day = day_of(write, ended, write.now)
    missed = _note(write, day, standings(write, day, write.now))
    if write.state.house.missed_minimum == "replace":
        for row in missed:
            _replace(write, [row])
        return
    for row in missed:
        text = (
            f"You ended {ended} with {row.posts} of the {counted(row.owed, 'post')} that you owed."
            " The host will replace or excuse you. Until then, you play on."
        )
        tell_player(write, row.player, "Too few posts", text, "You missed the post minimum.")
    if missed:
        text = f"{counted(len(missed), 'player')} missed the post minimum in {ended}."
        hooks.needs_host.send(None, write=write, text=text)


def _note(write: Write, day: Day, rows: Sequence[Standing]) -> list[Shortfall]:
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


def _replace(write: Write, missed: Sequence[Shortfall]) -> None:
    _close(missed, Outcome.REPLACED)
    open_seat(write, missed[0].player.seat, "inactive")


def _close(missed: Sequence[Shortfall], outcome: str) -> None:
    Shortfall.objects.filter(pk__in=[row.pk for row in missed]).update(outcome=outcome)


def _require_waiting(write: Write, seat: int) -> list[Shortfall]:
    if not may_settle(write.viewer):
        raise RefusedError("Only the game's host, or a co-host who sees the roles, can do that.")
    missed = [row for row in waiting_shortfalls(write) if row.player.seat == seat]
    if not missed:
        raise RefusedError("That no longer waits for you: it has been settled meanwhile.")
    return missed


@contextmanager
def _as_the_site(write: Write) -> Iterator[None]:
    """Or the log would lay a replacement at the door of whoever cast the hammer."""
    user, write.user = write.user, None
    try:
        yield
    finally:
        write.user = user

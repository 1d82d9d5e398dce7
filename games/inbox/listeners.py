"""What is news, and to whom. Runs in the game's transaction, so it commits with the move."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import Error, transaction

from games.access import THREAD, line_key, room_rules
from games.core import hooks
from games.core.locked_game import LockedGame
from games.inbox import reminders
from games.inbox.leaving import News
from games.inbox.models import Kind, Letter, Note
from games.inbox.telling import tell
from games.models import Player, Post
from games.table import users_of
from rules_engine.game.events import (
    ClockSet,
    Event,
    GameEnded,
    LastShotAsked,
    PhaseBegan,
    Reopened,
    TiebreakAsked,
    Voted,
    VotingResumed,
    WaitBegan,
)
from rules_engine.game.state import PHASE_CLOCK

logger = logging.getLogger(__name__)


def connect() -> None:
    hooks.stepped.connect(_stepped)
    hooks.said.connect(_said)
    hooks.rewritten.connect(_rewritten)
    hooks.needs_host.connect(_needs_host)
    hooks.needs_player.connect(_needs_player)


@contextmanager
def sparing_the_game(locked: LockedGame) -> Iterator[None]:
    """A fault here would otherwise undo the move, or pause the game at its deadline."""
    try:
        with transaction.atomic():
            yield
    except Error:
        raise
    except Exception:
        logger.exception("The people of game %s could not be told its news", locked.game.pk)


def _stepped(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    public = [event for event in events if event.audience.public]
    if not public:
        return
    with sparing_the_game(locked):
        for event in public:
            if isinstance(event, Voted):
                _voted(locked, event)
            elif isinstance(event, ClockSet) and event.clock == PHASE_CLOCK:
                reminders.wind(locked, event.hours)
            elif isinstance(event, Reopened):
                # Mail that has not left would bring news of a phase that no longer counts.
                Letter.objects.filter(game=locked.game, phase__undone=True, sent_at=None).filter(
                    kind__in=[Kind.PHASE, Kind.VOTE, Kind.DEADLINE]
                ).delete()
        for event in events:
            if isinstance(event, TiebreakAsked):
                _asked(locked, event.seat, "You are asked to break a tie.")
            elif isinstance(event, LastShotAsked):
                text = "The game is waiting for a choice of yours."
                _asked(locked, event.seat, text, by_role=True)
        if news := _turn_of_phase(locked, public):
            # The mover too: leaving them out would show whose order ended the night.
            seated = users_of(locked.players)
            tell(locked, [*seated, *(host.user_id for host in locked.hosts)], news)


def _turn_of_phase(locked: LockedGame, public: Sequence[Event]) -> News | None:
    game = locked.game
    began = sum(isinstance(event, PhaseBegan) for event in public)
    if any(isinstance(event, GameEnded) for event in public):
        # Not the verdict, which can name a player's role.
        kind, text = Kind.PHASE, "The game is over."
    elif any(isinstance(event, Reopened) for event in public):
        kind, text = Kind.PHASE, f"The host has reopened {game.phase}."
    elif any(isinstance(event, VotingResumed) for event in public):
        kind, text = Kind.PHASE, f"Voting in {game.phase} is open again."
    elif not began and any(isinstance(event, WaitBegan) for event in public):
        # To everyone, since a phone that rang alone would show whose shot it is.
        kind, text = Kind.PHASE, "Play waits for a last shot."
    elif not began:
        return None
    elif game.confirming:
        kind, text = Kind.START, "The roles are dealt. Players, read your card and confirm it."
    elif game.redealt and game.phases.count() == began:
        kind, text = Kind.START, "The roles have been dealt again. Players, read your new card."
    elif game.phases.count() == began:
        kind, text = Kind.START, f"The game has begun with {game.phase}."
    else:
        kind, text = Kind.PHASE, f"{game.phase} has begun."
    # The step's notice is already posted.
    last = game.rooms.filter(key=THREAD).values_list("last_number", flat=True).first()
    return News(kind, text, number=last)


def _asked(locked: LockedGame, seat: int, text: str, *, by_role: bool = False) -> None:
    """The dead have no other reason to look, and get no reminder of a deadline."""
    key = line_key(seat)
    number = locked.game.rooms.filter(key=key).values_list("last_number", flat=True).first()
    news = News(Kind.LINE, text, key, number, by_role=by_role)
    tell(locked, locked.players[seat].user_ids, news)


def _voted(locked: LockedGame, event: Voted) -> None:
    if event.target is None or event.target == event.seat:
        return
    voter, target = locked.players[event.seat], locked.players[event.target]
    theirs = (p for p in locked.posted if p.player_id == voter.pk and p.room.key == THREAD)
    number = max((post.number for post in theirs), default=None)
    tell(locked, target.user_ids, News(Kind.VOTE, f"{voter.name} voted for you.", number=number))
    if not any(post.number == number and "@" in post.source for post in locked.posted):
        return
    # "/vote @Bob" is one piece of news, not two.
    for model in (Note, Letter):
        told = model.objects.filter(game=locked.game, user__in=target.user_ids, number=number)
        if voted := set(told.filter(kind=Kind.VOTE).values_list("user", flat=True)):
            told.filter(kind=Kind.MENTION, room=THREAD, user__in=voted).delete()


def _said(
    locked: LockedGame, post: Post, room: str, mentions: Sequence[int | None], **_: Any
) -> None:
    if room == THREAD and not mentions:
        return
    with sparing_the_game(locked):
        if owner := next((p for p in locked.players if line_key(p.seat) == room), None):
            if post.kind == Post.Kind.HOST:
                others, text = {*owner.user_ids}, "The host wrote to you."
            else:
                others, text = {host.user_id for host in locked.hosts}, f"{post.name} wrote to you."
            tell(locked, others - {post.author_id}, News(Kind.LINE, text, room, post.number))
        elif mentioned := set(mentions) - {post.author_id}:
            rule = room_rules(locked)[room]
            where = "" if rule.audience.public else f" in the {rule.title}"
            if rule.latest:  # A host's own title may need no "the".
                where = f" in “{rule.title}”"
            text = f"{post.name} mentioned you{where}."
            tell(locked, mentioned, News(Kind.MENTION, text, room, post.number))


def _needs_host(
    locked: LockedGame, text: str, moderators_only: bool = False, secret: str = "", **_: Any
) -> None:
    with sparing_the_game(locked):
        hosts = [host.user_id for host in locked.hosts if host.sees_secrets or not moderators_only]
        tell(locked, hosts, News(Kind.HOST, text, secret=secret))


def _needs_player(
    locked: LockedGame, player: Player, post: Post, text: str, by_role: bool = False, **_: Any
) -> None:
    with sparing_the_game(locked):
        news = News(Kind.LINE, text, line_key(player.seat), post.number, by_role=by_role)
        tell(locked, player.user_ids, news)


def _rewritten(locked: LockedGame, post: Post, room: str, **_: Any) -> None:
    """News of a hidden post goes with it, except of its vote, which stands."""
    if post.hidden:
        about = {"game": locked.game, "room": room, "number": post.number}
        Note.objects.filter(**about).exclude(kind=Kind.VOTE).delete()
        Letter.objects.filter(**about, sent_at=None).exclude(kind=Kind.VOTE).delete()

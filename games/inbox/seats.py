"""News of seats, hosts and private messages, and what a leaver or a redeal takes back."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet

from games.access import CONVERSATION, SIGNUP, THREAD, room_rules
from games.core import hooks
from games.core.locked_game import LockedGame
from games.inbox.leaving import News
from games.inbox.models import Kind, Letter, Note
from games.inbox.telling import tell, tell_of_site
from games.models import Post
from games.table import users_of


def connect() -> None:
    hooks.seat_news.connect(_seat_news)
    hooks.reseated.connect(_reseated)
    hooks.said.connect(_said)
    hooks.news.connect(_news)
    hooks.site_news.connect(_site_news)
    hooks.redealt.connect(_redealt)


def _seat_news(locked: LockedGame, users: list[int | None], text: str, **_: Any) -> None:
    # A mail that has not left yet would offer a seat that this news has settled.
    _unsent(locked).filter(user__in=users, kind=Kind.SEAT).delete()
    tell(locked, users, News(Kind.SEAT, text))


def _reseated(locked: LockedGame, leaver: int | None, **_: Any) -> None:
    if leaver is not None:
        Note.objects.filter(game=locked.game, user=leaver).delete()
        _unsent(locked).filter(user=leaver).delete()


def _said(locked: LockedGame, post: Post, room: str, **_: Any) -> None:
    if not (
        room.startswith(CONVERSATION)
        and locked.game.conversations
        and (pair := room_rules(locked)[room].between)
    ):
        return
    others = users_of(locked.players[seat] for seat in pair if seat != post.seat)
    # One piece of news, though the message mentions its reader.
    Note.objects.filter(game=locked.game, user__in=others, room=room, number=post.number).delete()
    tell(locked, others, News(Kind.LINE, f"{post.name} wrote to you.", room, post.number))


def _unsent(locked: LockedGame) -> QuerySet[Letter]:
    return Letter.objects.filter(game=locked.game, sent_at=None)


def _news(locked: LockedGame, users: Iterable[int | None], kind: str, text: str, **_: Any) -> None:
    tell(locked, users, News(Kind(kind), text))


def _site_news(users: Iterable[int], kind: str, text: str, **_: Any) -> None:
    tell_of_site(users, Kind(kind), text)


def _redealt(locked: LockedGame, **_: Any) -> None:
    """The new deal's rooms have the old ones' keys, which would bring these back to life."""
    for model in (Note, Letter):
        model.objects.filter(game=locked.game).exclude(room__in=[SIGNUP, THREAD]).delete()

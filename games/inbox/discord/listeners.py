"""What goes to a webhook. It is queued in the game's transaction, so it commits with the move.

A vote queues nothing and asks nothing: `counts` looks for new votes by itself.
"""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from games.core import hooks
from games.core.locked_game import LockedGame
from games.core.notices import Line
from games.inbox.discord import messages
from games.inbox.discord.models import Announcement, Webhook
from games.inbox.listeners import sparing_the_game
from games.models import Post
from rules_engine.game.events import Event, GameEnded

Kind = Announcement.Kind
# A player who asks to leave and then stays, again and again, must not flood the site's channel.
BETWEEN_ADVERTS = timedelta(hours=1)


def connect() -> None:
    hooks.announced.connect(_announced)
    hooks.deadline_near.connect(_deadline_near)
    hooks.stepped.connect(_stepped)
    hooks.signups_opened.connect(_signups_opened)
    hooks.seat_advertised.connect(_seat_advertised)


def _announced(
    locked: LockedGame, post: Post, lines: Sequence[Line], due_at: datetime | None, **_: Any
) -> None:
    def text() -> str:
        return messages.notice(post.name, lines, due_at)

    _queue(locked, _own(locked), Kind.NOTICE, text, post.number)


def _deadline_near(locked: LockedGame, **_: Any) -> None:
    _queue(locked, _own(locked), Kind.DEADLINE)


def _stepped(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    if any(isinstance(event, GameEnded) for event in events):
        _queue(locked, _own(locked), Kind.ENDED, lambda: messages.ending(locked, with_roles=True))
        _queue(
            locked, _sites(locked), Kind.ENDED, lambda: messages.ending(locked, with_roles=False)
        )


def _signups_opened(locked: LockedGame, **_: Any) -> None:
    _queue(locked, _sites(locked), Kind.SIGNUPS)


def _seat_advertised(locked: LockedGame, **_: Any) -> None:
    since = locked.now - BETWEEN_ADVERTS
    lately = Announcement.objects.filter(game=locked.game, kind=Kind.SEAT, created_at__gt=since)
    _queue(locked, _sites(locked).exclude(announcements__in=lately), Kind.SEAT)


def _own(locked: LockedGame) -> QuerySet[Webhook]:
    return Webhook.objects.filter(game=locked.game)


def _sites(locked: LockedGame) -> QuerySet[Webhook]:
    """Turbos come and go too fast to be news."""
    is_news = not (locked.game.unlisted or locked.game.turbo)
    return Webhook.objects.filter(game=None) if is_news else Webhook.objects.none()


def _queue(
    locked: LockedGame,
    webhooks: QuerySet[Webhook],
    kind: Kind,
    text: Callable[[], str] = str,
    number: int | None = None,
) -> None:
    game = locked.game
    if game.practice or not settings.DISCORD_HOSTS:
        return
    for webhook in webhooks.exclude(address=""):
        with sparing_the_game(locked):
            webhook.announcements.create(
                game=game,
                phase_id=game.phase_id if webhook.game_id else None,
                kind=kind,
                text=text(),
                number=number,
                created_at=locked.now,
                due_at=locked.now,
            )

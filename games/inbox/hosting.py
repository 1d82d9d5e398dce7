"""News of who hosts and who is let in, and what a redeal takes back."""

from collections.abc import Iterable
from typing import Any

from games.access import SIGNUP, THREAD
from games.core import hooks
from games.core.locked_game import LockedGame
from games.inbox.models import Kind, Letter, Note
from games.inbox.telling import News, tell


def connect() -> None:
    hooks.news.connect(_news)
    hooks.redealt.connect(_redealt)


def _news(locked: LockedGame, users: Iterable[int | None], kind: str, text: str, **_: Any) -> None:
    tell(locked, users, News(Kind(kind), text))


def _redealt(locked: LockedGame, **_: Any) -> None:
    """The new deal's rooms have the old ones' keys, which would bring these back to life."""
    for model in (Note, Letter):
        model.objects.filter(game=locked.game).exclude(room__in=[SIGNUP, THREAD]).delete()

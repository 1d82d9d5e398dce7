"""Whose request this is, found without giving it a thread of its own."""

from contextlib import suppress
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import Error
from django.http.cookie import parse_cookie

from mafiasite import limits
from mafiasite.limits.lines import Lines

SESSIONS_KEPT = 20_000
LOOKUPS_AT_ONCE = 2
LONGEST_KEY = 40


class Senders:
    """Good for choosing a queue, never for access: it does not hear of a logout."""

    def __init__(self) -> None:
        # A login changes the key, so a key never passes from one user to another.
        self._users: dict[str, int | None] = {}
        self._lookups = Lines()

    def is_known(self, scope: dict[str, Any]) -> bool:
        key = _session_key(scope)
        return not key or key in self._users

    async def user_id(self, scope: dict[str, Any]) -> int | None:
        key = _session_key(scope)
        if not self.is_known(scope):
            async with self._lookups.turn(address_of(scope), LOOKUPS_AT_ONCE):
                if key not in self._users:
                    with suppress(Error):  # The page itself will say that the database is away.
                        self._keep(key, await _look_up(key))
        return self._users.get(key)

    def _keep(self, key: str, user_id: int | None) -> None:
        if len(self._users) >= SESSIONS_KEPT:
            del self._users[next(iter(self._users))]
        self._users[key] = user_id


def address_of(scope: dict[str, Any]) -> str:
    return limits.visitor(None, (scope.get("client") or [""])[0])


def _session_key(scope: dict[str, Any]) -> str:
    cookies = b"; ".join(value for name, value in scope["headers"] if name == b"cookie")
    key = parse_cookie(cookies.decode("latin-1")).get(settings.SESSION_COOKIE_NAME, "")
    return key if key.isascii() and key.isalnum() and len(key) <= LONGEST_KEY else ""


def _user_of(key: str) -> int | None:
    user_id = SessionStore(key).get(SESSION_KEY)
    return int(user_id) if user_id else None


_look_up = database_sync_to_async(_user_of, thread_sensitive=False)

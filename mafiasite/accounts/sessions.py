"""The session engine. A session lasts from its last use, give or take a day.

A page must not wait for the database's write lock, so a request only notes that its session is
due, and a job in the same process moves the date.
"""

import logging
import threading
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http.response import HttpResponseBase
from django.utils import timezone

from mafiasite.repeating import repeat

logger = logging.getLogger(__name__)

RENEW_AFTER = timedelta(days=1)
TICK_SECONDS = 10
BATCH = 500

_lock = threading.Lock()
# If these are lost, their sessions are still due, and their next requests note them again.
_due: set[str] = set()


class SessionStore(db.SessionStore):
    _ends_at: datetime | None = None

    def load(self) -> dict[str, Any]:
        # Every request makes this query, and Django takes longer to write it than to run it.
        sql = "SELECT * FROM django_session WHERE session_key = %s"
        row = next(iter(Session.objects.raw(sql, [self.session_key])), None)
        if row is None or row.expire_date <= timezone.now():
            return super().load()
        self._ends_at = row.expire_date
        return self.decode(row.session_data)

    @property
    def is_due(self) -> bool:
        return self._ends_at is not None and self._ends_at < _full_term() - RENEW_AFTER


def renew(session_key: str, response: HttpResponseBase) -> None:
    with _lock:
        _due.add(session_key)
    response.set_cookie(
        settings.SESSION_COOKIE_NAME,
        session_key,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


async def keep_sessions_forever() -> None:
    await repeat(keep_sessions, TICK_SECONDS, logger, "Renewing sessions")


def keep_sessions() -> None:
    """Renews those in use, and clears those that have ended."""
    with _lock:
        keys = list(_due)
        _due.clear()
    for start in range(0, len(keys), BATCH):
        Session.objects.filter(pk__in=keys[start : start + BATCH]).update(expire_date=_full_term())
    # Asked first, because on SQLite even an empty delete queues for the write lock.
    if Session.objects.filter(expire_date__lt=timezone.now()).exists():
        SessionStore.clear_expired()


def _full_term() -> datetime:
    return timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)

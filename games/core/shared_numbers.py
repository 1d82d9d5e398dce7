"""A set of numbers that every process of the site can read, and that needs no write lock.

Each number is a lock of its own: an advisory one on PostgreSQL, and on a file beside SQLite, whose
processes share a machine. So a process that is killed takes its numbers with it.
"""

import fcntl
import logging
import threading
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedWriter
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.db import connection

logger = logging.getLogger(__name__)

# A flood must not use up the database's locks or the process's files. The lowest numbers go first.
MOST_SHOWN = 300
RETRY_SECONDS = 0.1
IDLE_SECONDS = 60

_own: Counter[int] = Counter()
_guard = threading.Condition()
_changed = threading.Event()
_clerk: threading.Thread | None = None


@contextmanager
def pinned(number: int) -> Iterator[None]:
    """Never waits. This process sees the number at once, and the others a moment later."""
    global _clerk  # noqa: PLW0603
    with _guard:
        _own[number] += 1
        _changed.set()
        if _clerk is None:
            _clerk = threading.Thread(target=_keep_board, name="noticeboard", daemon=True)
            _clerk.start()
    try:
        yield
    finally:
        with _guard:
            _own[number] -= 1
            if not _own[number]:
                del _own[number]
                _guard.notify_all()
            _changed.set()


def read() -> set[int]:
    """This process's own come from memory, since what it shows is a moment out of date."""
    with _guard:
        own = set(_own)
    return own | _board().of_others()


def outwait_own(lowest: int, seconds: float) -> None:
    """Until this process has taken down the numbers, from that one up, that it has pinned now."""
    with _guard:
        numbers = {number for number in _own if number >= lowest}
        _guard.wait_for(lambda: numbers.isdisjoint(_own), seconds)


def _keep_board() -> None:
    """Shows this process's numbers to the others, until it has had none for a while."""
    global _clerk  # noqa: PLW0603
    board, failures = _board(), 0
    while True:
        idle = not _changed.wait(IDLE_SECONDS)
        with _guard:
            _changed.clear()
            numbers = set(sorted(_own)[:MOST_SHOWN])
            if idle and not numbers:
                _clerk = None
                board.close()
                return
        try:
            board.show(numbers)
            failures = 0
        except (OSError, psycopg.Error) as error:
            board.close()
            # The first may only be a connection that a restart of the database has closed.
            if (failures := failures + 1) == 2:
                logger.warning("Other processes cannot see the moves waiting here (%r)", error)
            time.sleep(RETRY_SECONDS * min(failures - 1, 10))
            if numbers:
                _changed.set()


class _AdvisoryLocks:
    """On a connection of its own, since a move may be waiting for one of the pool's."""

    own_pid = 0

    def __init__(self) -> None:
        self._session: psycopg.Connection[Any] | None = None
        self._shown: set[int] = set()

    def show(self, numbers: set[int]) -> None:
        if self._session is None and numbers:
            self._session = psycopg.connect(**connection.get_connection_params(), autocommit=True)
            _AdvisoryLocks.own_pid = self._session.info.backend_pid
        if self._session and numbers != self._shown:
            self._session.execute(
                "SELECT pg_try_advisory_lock_shared(n) FROM unnest(%s::bigint[]) n UNION ALL"
                " SELECT pg_advisory_unlock_shared(n) FROM unnest(%s::bigint[]) n",
                [list(numbers - self._shown), list(self._shown - numbers)],
            )
            self._shown = numbers

    def close(self) -> None:
        if self._session:
            self._session.close()
        self._session, self._shown, _AdvisoryLocks.own_pid = None, set(), 0

    def of_others(self) -> set[int]:
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT classid::bigint << 32 | objid::bigint FROM pg_locks"
                " JOIN pg_database ON pg_database.oid = database"
                " WHERE locktype = 'advisory' AND objsubid = 1 AND datname = current_database()"
                " AND pid <> %s",
                [_AdvisoryLocks.own_pid],
            )
            return {number for (number,) in cursor.fetchall()}


class _LockedFiles:
    own_mark = uuid.uuid4().hex

    def __init__(self) -> None:
        self._folder = Path(settings.DATA_DIR, "waiting")
        self._shown: dict[int, tuple[Path, BufferedWriter]] = {}

    def show(self, numbers: set[int]) -> None:
        for number in numbers - set(self._shown):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            # Locked before it has a name that is read, or it could be taken for a dead process's.
            new = self._folder / f".{self.own_mark}"
            path, file = new.with_name(f"{number}{new.name}"), new.open("wb")
            self._shown[number] = path, file
            fcntl.flock(file, fcntl.LOCK_EX)
            new.rename(path)
        for number in set(self._shown) - numbers:
            path, file = self._shown.pop(number)
            with file, suppress(OSError):
                path.unlink()

    def close(self) -> None:
        self.show(set())

    def of_others(self) -> set[int]:
        numbers = set()
        for path in self._folder.glob("[0-9]*.*"):
            if path.suffix == f".{self.own_mark}":
                continue
            try:
                with path.open("rb") as file:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                path.unlink()
            except BlockingIOError:
                numbers.add(int(path.stem))
            except OSError:
                continue  # It was taken down meanwhile.
        return numbers


def _board() -> _AdvisoryLocks | _LockedFiles:
    return _AdvisoryLocks() if connection.vendor == "postgresql" else _LockedFiles()

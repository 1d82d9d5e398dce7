"""Plays a fixture's game once, and gives later tests a copy of its rows, moved to the present.

Filling and starting a game takes hundreds of queries, and hundreds of tests begin with the same.
"""

import re
from copy import deepcopy
from datetime import datetime

import time_machine
from django.conf import UserSettingsHolder, settings
from django.db import connection
from django.utils import timezone

from games.templatetags.game_tags import _stamp
from mafiasite.accounts.models import User

_IN_HTML = re.compile(r'(?<=<time datetime=")[^"]+')


def rows_of(table):
    # The driver's own cursor, which is outside every wrapper and count of queries.
    return connection.connection.execute(f'SELECT * FROM "{table}"').fetchall()


class Watch:
    """Wraps each query, and keeps a table's rows as they were before the first write to it."""

    _WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "?(\w+)')

    def __enter__(self):
        self.before = {}
        connection.execute_wrappers.append(self)
        return self

    def __exit__(self, *_):
        connection.execute_wrappers.remove(self)

    def __call__(self, execute, sql, *more):
        if (write := self._WRITE.match(sql)) and write[1] not in self.before:
            self.before[write[1]] = rows_of(write[1])
        return execute(sql, *more)

    def changed(self):
        return {table for table, rows in self.before.items() if rows_of(table) != rows}


class Recording:
    def __init__(self, play):
        self.began = timezone.now()
        with Watch() as watch:
            self.result = play()
        self.ended, self.before, self.added = timezone.now(), watch.before, {}
        for table, before in self.before.items():
            after = rows_of(table)
            assert after[: len(before)] == before, f"Only new rows can be replayed: {table}"
            self.added[table] = after[len(before) :]

    def fits(self):
        """The first notice spells out its deadline to the minute, so it lasts no longer."""
        same_minute = f"{self.began:%F %R}" == f"{timezone.now():%F %R}"
        return same_minute and all(rows_of(table) == rows for table, rows in self.before.items())

    def replay(self):
        since = timezone.now() - self.ended
        for table, rows in self.added.items():
            for row in rows:
                values = [_later(value, since) for value in row]
                places = ", ".join("?" * len(row))
                connection.connection.execute(f'INSERT INTO "{table}" VALUES ({places})', values)


def _later(value, by):
    if isinstance(value, datetime):
        return str(value + by)
    if isinstance(value, str):
        return _IN_HTML.sub(lambda it: _stamp(datetime.fromisoformat(it[0]) + by), value)
    return value


def played_once(play):
    """Where a test has already changed the clock, the settings or the people, it is played anew."""
    recording = None

    def copy():
        nonlocal recording
        if not _as_usual():
            return play()
        if recording and recording.fits():
            recording.replay()
        else:
            recording = Recording(play)
        return deepcopy(recording.result)

    return copy


def _as_usual():
    return (
        connection.vendor == "sqlite"
        # Outside a test's transaction there are commits, and so pushes, which have no rows.
        and connection.in_atomic_block
        and not time_machine.escape_hatch.is_travelling()
        and not isinstance(settings._wrapped, UserSettingsHolder)
        and not User.objects.exists()
    )

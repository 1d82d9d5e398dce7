"""Makes row ids the same from one run of a scene to the next, on either database."""

from contextlib import contextmanager

from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction


@contextmanager
def undone():
    """Takes back all that the block wrote, and the counters of row ids too, so ids need no mask."""
    # SQLite's counters are rows, and go back by themselves.
    counters = _sequences() if connection.vendor == "postgresql" else {}
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    if counters:
        _set(dict(counters.items() - _sequences().items()))


def count_from_one():
    """Earlier tests have moved the counters on. Call it inside `undone`."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence")
        else:
            for sql in connection.ops.sequence_reset_sql(no_style(), apps.get_models()):
                cursor.execute(sql)


def _sequences():
    with connection.cursor() as cursor:
        cursor.execute("SELECT sequencename, last_value FROM pg_sequences")
        return dict(cursor.fetchall())


def _set(counters):
    with connection.cursor() as cursor:
        for name, last in counters.items():
            cursor.execute("SELECT setval(%s, %s, %s)", [name, last or 1, last is not None])

"""A page is several queries, and a move can commit between two of them.

Read apart, a page could pair a running game with no deadline, or a living mafioso with what his
team said after his death. So it reads them all as of one moment, without taking any lock.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connection, transaction

_reading = ContextVar("reading", default=False)


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with ExitStack() as stack:
        with _without_write_lock():
            stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        token = _reading.set(True)
        try:
            yield
        finally:
            _reading.reset(token)


def afterwards(write: Callable[[], object]) -> None:
    """For the little that a page writes, such as how far its reader has got."""
    if _reading.get():
        transaction.on_commit(write)
    else:
        write()


@contextmanager
def _without_write_lock() -> Iterator[None]:
    """On SQLite, every other transaction takes the one write lock as it begins."""
    connection.ensure_connection()
    database: Any = connection
    usual = getattr(database, "transaction_mode", None)
    database.transaction_mode = None
    try:
        yield
    finally:
        database.transaction_mode = usual

"""A page is several queries, and a move can commit between two of them.

Read apart, a page could pair a running game with no deadline, or a living mafioso with what his
team said after his death. So it reads them all as of one moment, without taking any lock.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction
from psycopg import IsolationLevel


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:
        yield
        return
    with ExitStack() as stack:
        if connection.vendor == "postgresql":
            stack.enter_context(_repeatable_reads())
        with _without_write_lock():
            stack.enter_context(transaction.atomic())
        yield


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


@contextmanager
def _repeatable_reads() -> Iterator[None]:
    """Said in the BEGIN itself, which saves a statement. The connection is used again later."""
    connection.ensure_connection()
    driver = connection.connection
    usual = driver.isolation_level, driver.read_only
    driver.isolation_level, driver.read_only = IsolationLevel.REPEATABLE_READ, True
    try:
        yield
    finally:
        if not driver.closed:
            driver.isolation_level, driver.read_only = usual

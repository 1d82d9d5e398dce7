"""Queries that every page makes. Django takes longer to write their SQL than to run it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cache
from typing import Any, Generic, TypeVar

import psycopg
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import QuerySet

Row = TypeVar("Row")

# Stand in for the arguments while the SQL is written. No query holds such a value of its own, and
# they fit the smallest column, or Django would decide that nothing can match.
_FIRST_MARK = 32_001


class Prepared(Generic[Row]):
    """Decorates a function from whole numbers and strings to a query, and returns its rows.

    The function runs once, so it may only pass its arguments to exact or ordering lookups.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self._build = build
        self._written = cache(self._write)

    def __call__(self, *arguments: int | str) -> list[Row]:
        kinds = [str if isinstance(argument, str) else int for argument in arguments]
        marks, rows, compiler, (sql, params) = self._written(connection.vendor, *kinds)
        given = dict(zip(marks, arguments, strict=True))
        # Django still runs it and builds the rows, on this thread's connection.
        compiler, rows = copy(compiler), rows.all()
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [given.get(param, param) for param in params])
        rows.query.get_compiler = lambda *_, **__: compiler
        with _planned_once():
            return list(rows)

    def first(self, *arguments: int | str) -> Row | None:
        return next(iter(self(*arguments)), None)

    def _write(self, _vendor: str, *kinds: type) -> tuple[Any, ...]:
        marks = [kind(_FIRST_MARK + place) for place, kind in enumerate(kinds)]
        rows = self._build(*marks)
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        if not set(marks) <= set(params):
            raise TypeError(f"{self._build.__name__} alters or drops an argument")
        # Django would work these out again for each column, every time.
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        return marks, rows, compiler, (sql, params)


@contextmanager
def _planned_once() -> Iterator[None]:
    """PostgreSQL too takes longer to plan these than to run them, so it keeps their plans.

    Other queries cannot do the same: one that binds on the server has at most 65,535 values.
    """
    if connection.vendor != "postgresql":
        yield
        return
    connection.ensure_connection()
    driver = connection.connection
    usual = driver.cursor_factory
    driver.cursor_factory, driver.prepare_threshold = psycopg.Cursor, 1
    try:
        yield
    finally:
        driver.cursor_factory = usual

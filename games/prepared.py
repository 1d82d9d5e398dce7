"""Queries that every page makes. Django takes longer to write their SQL than to run it."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

# Stand in for the arguments while the SQL is written. No query holds such a number of its own.
_MARKS = range(2_000_000_001, 2_000_000_010)


class Prepared(Generic[M]):
    """Decorates a function from whole numbers to a query, and returns that query's rows."""

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self._build = build
        self._written = cache(self._write)

    def __call__(self, *numbers: int) -> list[M]:
        model, sql, params = self._written(connection.vendor, len(numbers))
        given = dict(zip(_MARKS, numbers, strict=False))
        return list(model._default_manager.raw(sql, [given.get(p, p) for p in params]))

    def _write(self, _vendor: str, count: int) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = self._build(*_MARKS[:count])
        sql, params = rows.query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return rows.model, sql, tuple(params)

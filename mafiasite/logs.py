"""Logs say where and what kind, never with which values: an operator may be playing.

An exception's message can hold a role (`KeyError: 'mafia_goon'`), a database error the failing
row, an address a reset token, and a library's warning a task's arguments.
"""

import logging
import shutil
import sqlite3
import time
import traceback
from collections.abc import Mapping
from copy import copy
from typing import Any

import psycopg
import redis
from django import db
from django.conf import settings
from django.core.exceptions import DisallowedHost, ImproperlyConfigured
from django.http import HttpRequest
from django.template import TemplateDoesNotExist, TemplateSyntaxError

# A view puts its game's id under this key in `request.META`.
GAME_ID = "GAME_ID"

# Their messages speak only of code, or of the operator's own services.
_HARMLESS = (
    DisallowedHost,
    ImportError,
    ImproperlyConfigured,
    NameError,
    TemplateDoesNotExist,
    TemplateSyntaxError,
    psycopg.errors.ConnectionTimeout,
    redis.ConnectionError,
    redis.TimeoutError,
)
# SQLite's words for these are fixed, and quote no row.
_STORAGE_FAULTS = ("SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
# With less than this free, a disk counts as full.
_LAST_BYTES = 2**20


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy(record)
        record.msg, record.args = _message(record), None
        if record.name == "django.security.DisallowedHost" and record.exc_info:
            # Scanners cause these all day, and Django's advice names a setting that is not ours.
            record.msg = str(record.exc_info[1]).partition(" You may need")[0]
            record.msg += " If that is this site, set MAFIASITE_URL or MAFIASITE_ALLOWED_HOSTS."
            record.exc_info = None
        record.exc_text = None  # Another handler may have left its own wording there.
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "\n".join(_story(ei[1], set())) if ei[1] else ""


class OnceAMinute(logging.Filter):
    """While the database or Redis is away, the pool or beat complains several times a second."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet_until: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind, now = str(record.msg), time.monotonic()
        if now < self._quiet_until.get(kind, now):
            return False
        self._quiet_until[kind] = now + 60
        return True


def _message(record: logging.LogRecord) -> str:
    if isinstance(request := getattr(record, "request", None), HttpRequest):
        return _about_request(request, getattr(record, "status_code", "failed"))
    source = record.name.partition(".")[0]
    if source == "asyncio":  # Its further lines show the task, with its exception.
        return str(record.msg).partition("\n")[0]
    args = record.args
    if source in {"celery", "kombu"}:
        if isinstance(args, Mapping):
            args = {key: value if key in {"name", "id"} else "…" for key, value in args.items()}
        elif args:
            args = tuple(a if isinstance(a, int | float | BaseException) else "…" for a in args)
    if isinstance(args, tuple):
        args = tuple(describe(arg) if isinstance(arg, BaseException) else arg for arg in args)
    text = describe(record.msg) if isinstance(record.msg, BaseException) else str(record.msg)
    return text % args if args else text


def _about_request(request: HttpRequest, status: object) -> str:
    """Not who asked: with the route, that would show who acts at night."""
    route = f"/{request.resolver_match.route}" if request.resolver_match else "an unmatched address"
    game = f" in game {request.META[GAME_ID]}" if GAME_ID in request.META else ""
    return f"{status} for {request.method} {route}{game}"


def _story(error: BaseException, seen: set[int]) -> list[str]:
    seen.add(id(error))
    lines = []
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for earlier in (cause, *getattr(error, "exceptions", ())):
        if isinstance(earlier, BaseException) and id(earlier) not in seen:
            lines += [*_story(earlier, seen), "That led to:"]
    frames = "".join(traceback.format_tb(error.__traceback__))
    return [*lines, f"Traceback (most recent call last):\n{frames}{describe(error)}"]


def describe(error: BaseException) -> str:
    kind = type(error)
    name = f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")
    detail = _detail(error)
    return f"{name}: {detail}" if detail else name


def _detail(error: BaseException) -> str:
    if isinstance(error, _HARMLESS):
        return str(error)
    if isinstance(error, db.Error) and error.__cause__:
        return _detail(error.__cause__)
    if isinstance(error, psycopg.errors.DiskFull):
        return "PostgreSQL's disk is full"
    if isinstance(error, psycopg.Error):
        if isinstance(error, psycopg.OperationalError) and not error.sqlstate:
            return str(error)  # The server was never reached, so this holds none of its rows.
        diag = error.diag
        where = (error.sqlstate, diag.table_name, diag.column_name, diag.constraint_name)
        return " ".join(filter(None, where))
    if isinstance(error, sqlite3.Error):
        code = str(getattr(error, "sqlite_errorname", ""))
        return f"{code} ({full_disk() or error})" if code.startswith(_STORAGE_FAULTS) else code
    if isinstance(error, AttributeError):
        return error.name or ""
    if isinstance(error, OSError) and isinstance(error.strerror, str):
        return error.strerror
    return ""


def full_disk() -> str | None:
    """SQLite mostly reports a full disk as an I/O error."""
    try:
        full = shutil.disk_usage(settings.DATA_DIR).free < _LAST_BYTES
    except OSError:
        return None
    return f"the disk that holds {settings.DATA_DIR} is full" if full else None

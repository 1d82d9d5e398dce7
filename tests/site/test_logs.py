"""What reaches the log, through the site's own handler."""

import asyncio
import logging
import sqlite3
from contextlib import closing
from io import StringIO
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from celery.beat import Scheduler
from django.db import DatabaseError, transaction
from django.test import Client

from games.core.deadlines import sweep
from games.models import Post
from games.play.thread import posting
from mafiasite.celery import app
from tests.support.cast import client_for

# In two parts, since a traceback quotes the code.
SECRET = "_".join(["mafia", "goon"])


@pytest.fixture
def log():
    handler = next(each for each in logging.getLogger().handlers if each.name == "stderr")
    usual = handler.setStream(written := StringIO())
    yield written.getvalue
    handler.setStream(usual)
    assert SECRET not in written.getvalue()


def test_a_failed_request_is_logged_by_route_and_game_with_none_of_its_values(
    day, log, monkeypatch
):
    def fail(move, key, text, choice):
        try:
            {}[text]
        except KeyError as error:
            raise ValueError(f"No such role as {text}") from error

    monkeypatch.setattr(posting, "post", fail)
    ann = client_for("Ann")
    ann.raise_request_exception = False
    assert ann.post(f"{day.url}rooms/{SECRET}/?q={SECRET}", {"text": SECRET}).status_code == 500
    assert f"500 for POST /games/<slug:slug>/rooms/<slug:key>/ in game {day.id}" in log()
    assert all(words in log() for words in ("KeyError", "ValueError", "in fail"))


def test_a_refused_request_does_not_log_the_token_in_its_address(db, log):
    Client(enforce_csrf_checks=True).post(f"/accounts/password/reset/key/1-{SECRET}/")
    logging.getLogger("uvicorn.access").warning('"GET /unsubscribe/%s/" 200', SECRET)
    assert "403 for POST /accounts/" in log()


def test_a_database_error_is_logged_without_its_row(day, log, monkeypatch):
    def fail(write):
        Post.objects.create(
            room=day.posts()[0].room, number=-1, source=SECRET, created_at=write.now
        )

    monkeypatch.setattr("games.core.deadlines.settle", fail)
    day.let_pass(days=9)
    sweep()
    assert f"Game {day.id} hit a database error" in log()
    assert "SQLITE_CONSTRAINT_CHECK" in log() or "23514 games_post" in log()


@pytest.mark.django_db(transaction=True)
def test_errors_that_libraries_report_lose_their_values_too(log):
    def fail(role=SECRET):
        raise DatabaseError(role)

    transaction.on_commit(fail, robust=True)
    app.task(fail, name="failing", shared=False).apply([SECRET])
    app.tasks.unregister("failing")
    logging.getLogger("celery.worker.consumer").error("Unknown task: %s", {"args": SECRET}.values())
    loop = asyncio.new_event_loop()
    loop.call_exception_handler({"message": "A task failed", "future": ValueError(SECRET)})
    loop.close()
    assert all(
        words in log() for words in ("on_commit", "Task failing", "Unknown", "A task failed")
    )


def test_routine_noise_takes_one_line(db, log):
    assert Client().get("/", headers={"host": "other.example"}).status_code == 400
    for attempt in range(3):
        logging.getLogger("psycopg.pool").warning("no database at attempt %s", attempt)
    host, pool = log().splitlines()
    assert "'other.example'. If that is this site, set MAFIASITE_URL" in host
    assert pool.endswith("attempt 0")


def test_beat_does_not_fill_the_log_while_redis_is_away(log):
    scheduler = Scheduler(app, lazy=True)
    scheduler.apply_async = Mock(side_effect=ConnectionRefusedError)
    for _ in range(3):
        scheduler.apply_entry(SimpleNamespace(name="sweep", task="games.tasks.sweep"))
    assert log().count("Message Error") == 1


@pytest.mark.parametrize(
    ("free", "cause"), [(0, "the disk that holds"), (10**9, "database or disk is full")]
)
def test_a_full_disk_is_logged_as_one(log, monkeypatch, free, cause):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    with closing(sqlite3.connect(":memory:")) as small:
        small.execute("PRAGMA max_page_count = 1")
        with pytest.raises(sqlite3.Error) as fault:
            small.execute(f"CREATE TABLE {SECRET} (role)")
    wrapped = DatabaseError(SECRET)
    wrapped.__cause__ = fault.value
    logging.getLogger("games").error("The sweep failed (%s)", wrapped)
    assert f"SQLITE_FULL ({cause}" in log()

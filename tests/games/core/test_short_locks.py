"""On SQLite a game's lock is the whole site's, so costly work is done before it is taken."""

from contextlib import contextmanager

import pytest

from games.core import lock
from games.markup import redact
from games.play.conduct import hiding
from games.play.start import hosting
from games.play.thread.quotes import quote
from rules_engine import Dealer
from tests.support.cast import Cast


@pytest.fixture
def watch(monkeypatch):
    """For each call of a function, whether the lock was held."""
    held, real = [], lock._locked

    @contextmanager
    def locked(game_id):
        with real(game_id) as locked:
            held.append(game_id)
            try:
                yield locked
            finally:
                held.pop()

    def calls_of(owner, name):
        calls, work = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: calls.append(bool(held)) or work(*a, **k))
        return calls

    monkeypatch.setattr(lock, "_locked", locked)
    return calls_of


def test_the_quotes_of_a_hidden_post_are_parsed_outside_the_lock(day, watch):
    post = day.say("Cat", "Something unkind").post
    for name in ("Dan", "Eve", "Fay"):
        day.say(name, f"{quote(post, 'thread')}{name} objects.")
    parses = watch(redact, "parse")
    hiding.hide(day.move("Gwen"), "thread", post.number)
    assert parses == [False] * 3
    assert "unkind" not in day.text(None)
    hiding.show_again(day.move("Gwen"), "thread", post.number)
    assert day.text(None).count("unkind") == 4


def test_a_quote_posted_while_the_others_are_being_hidden_goes_too(day, monkeypatch):
    post, follow = day.say("Cat", "Something unkind").post, hiding._follow_quotes

    def overtaken(*args, **more):
        seen = follow(*args, **more)
        day.say("Dan", f"{quote(post, 'thread')}Just in time.")
        return seen

    monkeypatch.setattr(hiding, "_follow_quotes", overtaken)
    hiding.hide(day.move("Gwen"), "thread", post.number)
    assert "Just in time" in day.text(None)
    assert "unkind" not in day.text(None)


def test_a_change_of_rules_checks_its_deals_outside_the_lock(db, watch):
    cast = Cast(start=False)
    checks = watch(Dealer, "_line_ups")
    hosting.change_rules(cast.move("Gwen"), {"day_hours": 37.25})
    assert set(checks) == {False}

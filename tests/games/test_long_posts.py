"""A long post is parsed before the game is locked."""

import pytest

from games import markup
from games.actions import drafts, posting
from tests.support.cast import Cast

LONG = "word " * drafts.LONG_POST + "\n/vote Bob"


@pytest.fixture
def steps(monkeypatch):
    """Each parse and each lock, in order."""
    taken = []

    def note(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: taken.append(name) or real(*a, **k))

    note(markup, "parse")
    note(posting, "writing")
    return taken


def test_a_long_post_is_parsed_once_and_outside_the_lock(db, steps):
    cast = Cast()
    steps.clear()
    cast.say("Ann", LONG)
    assert steps == ["parse", "writing"]
    assert cast.state.votes == [(cast.seat("Ann"), cast.seat("Bob"))]


def test_it_is_parsed_again_if_the_game_has_changed_meanwhile(db, monkeypatch):
    cast, text = Cast(), f"@Cat {LONG}"
    early = drafts.parse_ahead(cast.id, cast.move("Ann").user, "thread", text)
    assert early.parsed.mentions == ("Cat",)
    cast.game.players.filter(name="Cat").update(name="Kit")
    monkeypatch.setattr(drafts, "parse_ahead", lambda *_: early)
    cast.say("Ann", text)
    assert "mention" not in cast.game.rooms.get(key="thread").posts.get(name="Ann").html

"""A long post is parsed before the game is locked."""

import pytest

from games import markup
from games.actions import conversations, drafts, hosting, night, posting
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
    for module in (posting, conversations, hosting, night):
        note(module, "writing")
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


def test_so_are_an_introduction_a_scene_a_story_and_a_first_private_message(db, steps):
    def steps_of(action, name, *args):
        steps.clear()
        action(cast.move(name), *args)
        return steps

    cast = Cast(start=False, private_messages=True)
    plan = hosting.Plan("The Inn", None, "*Snow*", cast.game.options)
    assert steps_of(hosting.change_game, "Gwen", plan) == ["parse", "writing"]
    assert "<em>Snow</em>" in cast.game.description_html
    cast.fill()
    cast.start()
    assert steps_of(night.write_scenes, "Gwen", 1, "Gone", "") == ["parse", "writing"]
    assert steps_of(night.write_story, "Gwen", "night 1", "Rain") == ["parse", "writing"]
    assert steps_of(conversations.send_message, "Ann", 2, LONG) == ["parse", "writing"]
    assert cast.game.conversations == [[0, 2]]

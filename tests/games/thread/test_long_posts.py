"""A long post is parsed before the game is locked."""

import pytest

from games import markup
from games.access import Viewer
from games.core.refusals import RefusedError
from games.play.clock import night
from games.play.conduct import editing
from games.play.spectators import conversations
from games.play.thread import new_post, posting
from games.play.votes import targets
from games.table import Table
from tests.support.cast import Cast, user

LONG = "word " * new_post.LONG_POST + "\n/vote Bob"


@pytest.fixture
def steps(monkeypatch):
    """Each parse and each lock, in order."""
    taken = []

    def note(module, name):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, **k: taken.append(name) or real(*a, **k))

    note(markup, "parse")
    note(targets, "resolve_vote")
    for module in (posting, conversations, editing, night):
        note(module, "writing")
    return taken


def test_a_long_post_is_parsed_once_and_outside_the_lock(db, steps):
    cast = Cast()
    steps.clear()
    cast.say("Ann", LONG)
    assert steps == ["parse", "resolve_vote", "writing"]
    assert cast.state.votes == [(cast.seat("Ann"), cast.seat("Bob"))]


def test_it_is_never_parsed_under_the_lock_if_the_game_has_changed_meanwhile(db, steps):
    cast, text = Cast(), f"@Cat {LONG}"
    early = new_post.parse_ahead(cast.id, user("Ann"), "thread", text)
    assert early.parsed.mentions == ("Cat",)
    cast.game.players.filter(name="Cat").update(name="Kit")
    steps.clear()
    with pytest.raises(new_post.StaleError):
        new_post.read(Viewer(Table(cast.game), user("Ann")), "thread", text, ahead=early)
    assert steps == []


def test_names_are_matched_outside_the_lock(classic_day, steps):
    classic_day.say("Ann", "".join(f"/nominate Dan for reason {n}\n" for n in range(50)))
    assert steps == ["parse", *["resolve_vote"] * 50, "writing"]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("/nominate Dan\n" * 51, "50 votes, claims and nominations"),
        ("/nominate Dan\n" * 7_000, "3,000 lines"),
        ("*a* " * 5_001, "10,000 links and marks"),
        ("**Well**\n" * 201, "200 lines that are wholly bold"),
    ],
    ids=["commands", "lines", "marks", "bold lines"],
)
def test_a_post_past_a_limit_is_refused_by_its_one_parse(classic_day, steps, text, limit):
    with pytest.raises(RefusedError, match=limit):
        classic_day.say("Ann", text)
    assert (steps.count("parse"), steps[-1]) == (1, "writing")


def test_so_are_an_opening_post_a_scene_a_story_and_a_first_private_message(db, steps):
    def steps_of(action, name, *args):
        steps.clear()
        action(cast.move(name), *args)
        return steps

    cast = Cast(start=False, private_messages=True)
    assert steps_of(editing.write_opening, "Gwen", "*Snow*", 0) == ["parse", "writing"]
    assert "<em>Snow</em>" in cast.game.description_html
    cast.fill()
    cast.start()
    assert steps_of(night.write_scenes, "Gwen", 1, "Gone", "") == ["parse", "writing"]
    assert steps_of(night.write_story, "Gwen", "night 1", "Rain") == ["parse", "writing"]
    assert steps_of(conversations.send_message, "Ann", 2, LONG) == ["parse", "writing"]
    assert cast.game.conversations == [[0, 2]]

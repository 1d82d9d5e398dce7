"""The host's dashboard: what needs them, who has acted and who is behind."""

from unittest import mock

import pytest
from django.utils import timezone

from games.inbox.models import Kind, Letter, Note
from games.models import Game
from games.play.clock import clock
from tests.support.activity import FIVE, chat
from tests.support.cast import Cast, user
from tests.support.masks import masked


def test_a_host_sees_what_needs_them_and_who_has_acted(db):
    cast = Cast(FIVE, start=False)
    cast.fill()
    assert "1 thing needs you Every seat is taken" in cast.text("Gwen", "host/")
    cast.start()
    cast.vote("Eve", "Ann", "Bob")
    page = cast.text("Gwen", "host/")
    assert "Nothing needs you" in page
    assert "Cat Vanilla Town Message Cat View as Cat Repair Cat 0 of 20 posts" in page
    assert "Votes 2 of 5 Not yet: Cat, Dan, Eve" in page

    cast.say("Cat", "A question", "host-3")
    clock.pause(cast.move("Gwen"))
    live = cast.get("Gwen", "live/?tab=host").json()["regions"]["host_tasks"]
    assert "2 things need you" in live
    assert "Cat wrote to you" in live
    assert "host_tasks" not in cast.get("Cat", "live/?tab=host").json()["regions"]
    cast.say("Gwen", "An answer", "host-3")
    clock.resume(cast.move("Gwen"))
    assert "Nothing needs you" in cast.text("Gwen", "host/")

    cast.reach_deadline()
    assert "Orders 0 of 2 Not yet: Bob, the Mafia's kill" in cast.text("Gwen", "host/")
    cast.act("Ann", "gang_kill", "Cat")
    assert "Orders 1 of 2 Not yet: Bob " in cast.text("Gwen", "host/")


def test_a_halted_game_calls_for_its_host_even_if_its_state_is_unreadable(db, settings):
    settings.MAIL_ENABLED = True
    cast = Cast(FIVE)
    host = user("Gwen")
    host.email = "gwen@example.org"
    host.save()
    with mock.patch("rules_engine.load", side_effect=ValueError):
        cast.reach_deadline()
    for told in (Note, Letter):
        assert told.objects.get(kind=Kind.HOST).user == host
    assert "Now A fault in the site has halted Day 1" in cast.text("Gwen", "host/")
    clock.resume(cast.move("Gwen"))
    assert "has halted" not in cast.text("Gwen", "host/")


@pytest.mark.parametrize(
    "path", ["", "0/", "prod/", "strike/", "0/replace/", "0/excuse/", "99/", "99/replace/"]
)
def test_the_activity_pages_are_the_hosts_alone(db, path):
    cast = Cast(FIVE)
    name = "Gwen" if "99" in path else "Ann"
    ask = cast.get if path in ("", "0/", "99/") else cast.send
    assert ask(name, f"host/activity/{path}").status_code == 404


def leaderless(roles, wait, night):
    """Gwen made the game and plays in it. Everything that she and Eve are shown or told."""
    names = ["Gwen", "Bob", "Cat", "Dan", "Eve"]
    options = {"leaderless": True, "opening": "night", "maniac_strangles": True, "two_votes": False}
    cast = Cast(roles, "city", names, post_minimum=2, secret_ballots=True, **options)
    seen = []

    def look():
        for name, path in [("Gwen", "host/"), ("Gwen", "host/activity/"), (None, "activity/")]:
            seen.append(masked(cast.get(name, path).content.decode()))

    night(cast)
    look()
    wait(24)
    chat(cast, Gwen=2)
    wait(40)
    look()
    assert cast.get("Gwen", "host/activity/1/").status_code == 404
    seen.append([post.source for key in ("thread", "host-5") for post in cast.posts(key)])
    seen.append(list(Note.objects.filter(user=user("Eve")).values_list("kind", "text")))
    Game.objects.all().delete()
    return seen


def test_neither_a_playing_host_nor_a_prod_shows_who_acted_at_night(wait, time_machine):
    def busy(cast):
        cast.act("Bob", "strangle", "Dan")
        cast.act("Dan", "heal", "Cat")

    start = timezone.now()
    one = leaderless(["citizen", "maniac", "mafia", "doctor", "citizen"], wait, busy)
    time_machine.move_to(start, tick=False)
    # Here Eve has a night action, and misses it.
    two = leaderless(["citizen", "mafia", "maniac", "citizen", "doctor"], wait, lambda cast: None)
    assert "Behind: Bob (0 of 2), Cat (0 of 2), Dan (0 of 2), Eve" in one[3]
    assert any("0 of the 2 posts" in text for text in one[-2])
    assert one == two

"""Names that look alike are told apart wherever they meet in a game."""

from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.apps import apps

from games import migrations
from games.core.refusals import RefusedError
from games.models import Game, Post
from games.play.hosts import cohosts
from games.play.seats import seating
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_key
from tests.games.entering import FIVE, as_host, told
from tests.support.cast import Cast, user

NAMES = ["Ilona", "llona", "Cat", "Dan", "Eve"]


def old_twin(name, of):
    """As an upgrade leaves an account that was registered before twins were refused."""
    user(of)
    fields = {"username_key": name.casefold(), "username_look": look_key(name), "twin": 2}
    User.objects.bulk_create([User(username=name, **fields)])


def names(cast):
    return [player.name for player in cast.game.players.all()]


def upgrade():
    (name,) = (m.name for m in iter_modules(migrations.__path__) if "twins" in m.name)
    for step in import_module(f"games.migrations.{name}").Migration.operations:
        step.code(apps, None)


def test_twins_are_told_apart_from_sign_up_to_tally(db):
    old_twin("llona", of="Ilona")
    cast = Cast([*FIVE, *FIVE[2:4]], names=[*NAMES, "Fay", "Gus"], start=False)
    cast.fill()
    assert "Ilona llona [2] Cat" in cast.text(None)
    for page in ("host/", "host/signups/"):
        assert "llona [2]" in cast.text("Gwen", page)
    cast.start()
    assert cast.say("llona", "Hello").post.name == "llona [2]"
    cast.vote("llona [2]", "Cat")
    cast.vote("Ilona", "Dan")
    cast.say("Eve", "[vote]llona [2][/vote]")
    cast.send("Ilona", "vote/", choice="1")
    assert cast.votes == {"Cat": "llona", "Dan": "Ilona", "Eve": "llona", "Ilona": "llona"}


def test_a_twin_can_be_quoted_and_mentioned(db):
    old_twin("llona", of="Ilona")
    cast = Cast(FIVE, names=NAMES)
    number = cast.say("llona", "Hello").post.number
    quote = cast.send("Cat", f"rooms/thread/{number}/quote/").text
    html = cast.say("Cat", f"{quote}\nWell, @llona [2]?").post.html
    assert "llona [2]" in html.partition("Hello")[0]
    assert "[quote" not in html
    assert ("mentioned you" in told("llona"), "mentioned you" in told("Ilona")) == (True, False)


def test_a_twin_who_replaces_in_or_hosts_is_told_apart(db):
    old_twin("llona", of="Ilona")
    old_twin("Еvе", of="Eve")
    cast = Cast(FIVE, names=["Ilona", "Bob", *NAMES[2:]])
    seating.seat_directly(cast.move("Gwen"), 1, "llona", confirmed=True)
    assert "llona [2] replaces Bob" in cast.text(None)
    cohosts.invite(cast.move("Gwen"), "Еvе", runs_clock=True, sees_secrets=False)
    cohosts.accept(cast.move("Еvе"))
    assert "hosted by Gwen , Еvе [2]" in cast.text(None)


def test_an_upgrade_tells_twins_apart_in_a_game_in_progress(db):
    old_twin("llona", of="Ilona")
    cast = Cast(FIVE, names=NAMES)
    cast.game.players.filter(seat=1).update(name="llona")
    post = cast.say("llona", "/vote Cat").post
    upgrade()
    assert names(cast)[:2] == ["Ilona", "llona [2]"]
    assert Post.objects.get(pk=post.pk).name == "llona [2]"
    assert cast.votes == {"llona": "Cat"}


def test_an_upgrade_tells_aliases_apart(db):
    cast = Cast(FIVE)
    Game.objects.update(anonymous=True)
    for seat, alias in enumerate(["Ace", "Асе", "Host", "Fox", "Gwen"]):
        cast.game.players.filter(seat=seat).update(name=alias)
    upgrade()
    assert names(cast) == ["Ace", "Асе [2]", "Host [2]", "Fox", "Gwen [2]"]


@pytest.mark.parametrize(
    ("aliases", "why"),
    [
        ("Ace\nАсе", "“Асе” could be taken for “Ace”"),
        ("gwen", "could be taken for the host “Gwen”"),
        ("H0st", "the site’s own words"),
    ],
)
def test_an_alias_cannot_pass_for_another_name(db, aliases, why):
    refused = as_host(Cast(FIVE, start=False), "host/joining/", aliases=aliases)
    assert why in refused.context["form"].errors["aliases"][0]


def test_stored_aliases_that_could_pass_for_another_name_are_passed_over(db):
    cast = Cast(FIVE, start=False)
    Game.objects.update(anonymous=True, aliases=["Ilona", "llona", "Host", "gwen", "AIder"])
    cast.fill()
    cast.start()
    assert names(cast) == ["Ilona", "AIder", "Bramble", "Clover", "Damson"]
    user("CIover")
    with pytest.raises(RefusedError, match="could be taken for Clover"):
        cohosts.invite(cast.move("Gwen"), "CIover", runs_clock=True, sees_secrets=False)

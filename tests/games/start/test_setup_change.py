"""Another setup keeps the house rules that still apply, and asks about the rest."""

from games.models import Setup
from games.play.start import hosting
from tests.games.entering import as_host
from tests.support.cast import TOWN, Cast, plain


def change(cast, setup, **more):
    return as_host(cast, "host/change/", **{"title": "The Inn", "setup": setup} | more)


def test_another_setup_keeps_the_house_rules_and_a_secret_list_stays_secret(db):
    cast = Cast(start=False, role_list="secret", flip="none")
    assert "Your changes are saved" in plain(change(cast, "classic-7"))
    assert cast.game.options == {"role_list": "secret", "flip": "none"}
    assert cast.game.setup_slug == "classic-7"
    assert "Secret setup" in cast.text(None)


def test_a_list_stays_secret_though_it_was_the_old_setup_that_hid_it(db):
    cast = Cast(start=False)
    source = f'name = "Hush"\nruleset = "modern"\nroles = {["mafia_goon", *[TOWN] * 4]}'
    source += '\n[options]\nrole_list = "secret"'
    Setup.objects.create(slug="hush", name="Hush", ruleset="modern", source=source, seats=5)
    change(cast, "hush")
    assert (cast.game.secret_roles, cast.game.options) == (True, {})
    change(cast, "cop9")
    assert (cast.game.secret_roles, cast.game.setup_slug) == (True, "cop9")


def test_a_rule_that_cannot_go_along_is_asked_about(db):
    cast = Cast(start=False, nightless=True, role_list="secret")
    question = plain(change(cast, "ghosts-6", title="Typed"))
    assert "becomes off (now on). Your other house rules stay." in question
    assert "Role list" not in question
    assert "Typed" in change(cast, "ghosts-6", title="Typed", back="yes").text
    assert cast.game.options["nightless"]
    change(cast, "ghosts-6", confirmed="yes")
    assert (cast.game.setup_slug, cast.game.options) == ("ghosts-6", {"role_list": "secret"})


def test_the_old_setups_own_rules_and_a_hosts_line_up_are_asked_about(db):
    cast = Cast(start=False)
    change(cast, "nightless")
    assert "becomes off (now on)" in plain(change(cast, "cop9"))
    hosting.change_rules(cast.move("Gwen"), {}, ["mafia_goon", *[TOWN] * 4])
    assert "Your own line-up is replaced" in plain(change(cast, "cop9"))

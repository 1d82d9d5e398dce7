"""What the further roles of theme games show on the site, and to whom."""

from unittest import mock

import pytest

from games.access import line_key
from games.core.refusals import RefusedError
from games.models import Setup
from tests.support import cast
from tests.support.cast import NAMES, TOWN, Cast, plain
from tests.workshop.bench import Bench

GOONS = ["mafia_goon", "mafia_goon"]


def table(*roles, **options):
    return Cast([*GOONS, *roles, *[TOWN] * (7 - len(roles))], kill_mandatory=False, **options)


def readers(game, words):
    """Those of the players, and the public, who find these words on a page of theirs."""
    pages = {name: ("", "role/", f"rooms/{line_key(game.seat(name))}/") for name in NAMES}
    pages[None] = ("", "rules/")
    return [n for n, paths in pages.items() if any(words in plain(game.get(n, p)) for p in paths)]


def test_a_pardon_is_secret_until_the_vote_falls_and_never_names_the_governor(db):
    game = table("governor")
    before = [post.source for post in game.posts()], game.text("Ivy", "role/")
    game.act("Cat", "pardon", "Ivy")
    assert ([post.source for post in game.posts()], game.text("Ivy", "role/")) == before
    assert "pardoned" not in game.text("Ivy")
    game.vote("Ivy", "Ann", "Bob", "Dan", "Eve", "Fay")
    assert (game.dead, game.phase) == ([], "Night 1")
    assert "Ivy is pardoned, and lives." in game.posts()[-1].source
    assert "Cat" not in game.posts()[-1].source


def test_a_gladiator_leaves_two_names_on_the_ballot(db):
    game = table("gladiator", opening="night")
    game.send("Cat", "act/", ability="gladiate", target=["0", "3"])
    game.reach_deadline()
    assert "this vote is only between Ann and Dan" in game.posts()[-1].source
    assert [name for _, name in game.get("Eve").context["vote_form"].choices] == ["Ann", "Dan"]
    with pytest.raises(RefusedError, match="gladiator"):
        game.vote("Bob", "Eve")


def test_only_the_lyncher_reads_its_target(db):
    game = table("lyncher")
    target = game.state.target_of(2)
    assert game.state.is_town(target)
    assert readers(game, f"Your target is {NAMES[target]}") == ["Cat"]


def test_only_the_informed_player_reads_the_hosts_fact(db):
    roles = [*GOONS, "sage", *[TOWN] * 6]
    source = f'name = "T"\nruleset = "modern"\nroles = {roles}\n'
    source += '[custom_roles.sage]\nbased_on = "informed"\nfact = "The <b>butler</b> {lies}."'
    setup = Setup.objects.create(slug="sage", name="T", source=source, seats=9)
    with mock.patch.object(cast, "setup_of", return_value=setup):
        game = Cast(roles)
    assert "a fact that the host wrote" in game.text(None, "rules/")
    assert readers(game, "The <b>butler</b> {lies}.") == ["Cat"]


def test_a_host_writes_the_fact_in_the_workshop(db):
    bench = Bench()
    bench.edit("role/", based_on="informed", name="Sage", fact="There is no cop.")
    bench.edit("role/?id=sage", flavour="Old and wise")
    assert bench.setup.custom_roles["sage"].fact == "There is no cop."


def test_a_masonizers_guest_gets_into_the_chat_and_a_goon_does_not(db):
    game = table("masonizer", "masonizer", opening="night")
    game.say("Cat", "Whom shall we ask?", "chat-masons")
    game.act("Cat", "masonize", "Eve")
    game.act("Dan", "masonize", "Ann")
    game.reach_deadline()
    assert "Whom shall we ask?" in game.text("Eve", "rooms/chat-masons/")
    assert game.get("Ann", "rooms/chat-masons/").status_code == 404
    assert readers(game, "You have joined the masons") == ["Eve"]


def test_only_those_who_lose_a_power_hear_of_an_enablers_death(db):
    game = table("cop_enabler", "cop", "doctor", flip="none")
    game.vote("Cat", "Ann", "Bob", "Dan", "Eve", "Fay")
    assert readers(game, "loses a power: Cop") == ["Dan"]
    assert "inspect one player" not in game.text("Dan", "role/")
    assert "inspect one player" in game.text(None, "rules/")
    assert not game.get("Dan").context["action_forms"]


def test_an_oracles_death_shows_everyone_the_last_role_that_it_chose(db):
    game = table("oracle", "doctor", opening="night")
    game.act("Cat", "foretell", "Dan")
    game.act("Ann", "gang_kill", "Cat")
    game.reach_deadline()
    assert "gives away Dan's role: Doctor" in game.text(None)


def test_dealt_lovers_know_each_other_and_keep_their_goals(db):
    game = table("lover", "lover")
    card = game.text("Cat", "role/")
    assert "You win with the Town" in card
    assert "last two alive" not in card
    assert game.get("Dan", "rooms/lovers-2-3/").status_code == 200
    assert game.get("Eve", "rooms/lovers-2-3/").status_code == 404

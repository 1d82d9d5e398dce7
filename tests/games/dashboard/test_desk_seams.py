"""Where two parts of the host's desk meet."""

from datetime import time
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.access import DEAD_CHAT, SPECTATOR_CHAT, Viewer
from games.core.refusals import RefusedError
from games.inbox.models import Note
from games.models import AdvanceOrder, Host, Prod, Seal, Shortfall
from games.play.clock import schedule
from games.play.conduct import hiding
from games.play.hosts import cohosts
from games.play.orders import advance
from games.play.orders.advance_plans import standing_claims
from games.play.rulings import repairs
from games.play.rulings.undo import undo
from games.play.seats import seating
from games.play.signups import admission, confirmation, signups
from games.play.spectators import spectating
from games.play.start import hosting
from games.table import Table
from rules_engine.advance.plans import Choice
from tests.games.repairing import agree, seat_page
from tests.support.activity import FIVE
from tests.support.cast import CLASSIC, Cast, plain, user

pytestmark = pytest.mark.django_db


def rooms(cast, name):
    return Viewer(Table(cast.game), user(name)).rooms


def test_new_games_have_a_dead_chat_and_older_ones_keep_their_rules():
    for cast in (Cast(), Cast(CLASSIC, "classic", tie="random")):
        repairs.modkill(cast.move("Gwen"), cast.seat("Gus"))
        assert DEAD_CHAT in rooms(cast, "Gus")
        assert DEAD_CHAT not in rooms(cast, "Ann")

    old = Cast(start=False, absence_hours=12)
    Seal.objects.filter(game=old.id).delete()
    hosting.change_game(old.move("Gwen"), hosting.Plan("The Old Inn", None, "", old.game.options))
    new = Cast(start=False)
    migration = import_module("games.migrations.0008_keep_agreed_rules")
    migration.keep_rules(apps, SimpleNamespace(connection=connection))
    house = Table(old.game).dealer.rules.options
    assert (house.dead_chat, house.post_minimum, house.absence_hours) == (False, 0, 12)
    assert new.game.options == {}


def test_advance_orders_pass_to_a_newcomer_who_is_told_but_not_to_a_new_role():
    cast = Cast(CLASSIC, "classic", opening="day")
    advance.set_default(cast.move("Dan"), "night 1", "inspect", Choice((0,)))
    seating.seat_directly(cast.move("Gwen"), cast.seat("Dan"), user("Zed").username, confirmed=True)
    assert "left advance orders for Night 1" in cast.text("Zed", "rooms/host-4/")
    assert AdvanceOrder.objects.count() == 1
    repairs.change_role(cast.move("Gwen"), 3, "doctor")
    assert not AdvanceOrder.objects.exists()


def test_a_role_from_outside_the_setup_works_and_shows_on_no_public_page():
    cast = Cast(advance_orders=True)
    pages = [(None, "rules/"), ("Cat", "orders/"), ("Cat", "role/")]
    before = [cast.text(*page) for page in pages]
    assert "Serial Killer" in cast.text("Gwen", seat_page(cast, "Ivy"))
    asked = agree(cast, seat_page(cast, "Ivy"), do="role", **{"role-role": "serial_killer"})
    assert "Ivy is now the Serial Killer." in asked
    assert "Serial Killer" in cast.text("Ivy", "role/")
    assert [cast.text(*page) for page in pages] == before
    with pytest.raises(RefusedError, match="Unknown role"):
        repairs.change_role(cast.move("Gwen"), 0, "wizard")

    cast.reach_deadline()
    cast.act("Ivy", cast.state.role(8).powers[0].ability, "Ann")
    cast.reach_deadline()
    assert "Ann" in cast.dead
    undo(cast.move("Gwen"), 1)
    assert cast.state.role(8).name == "Serial Killer"


def test_a_claim_is_hidden_and_shown_again_with_its_post():
    cast = Cast(claims=True)
    cast.say("Ann", "/claim Doctor")
    number = cast.say("Ann", "/vote Bob\n/claim Rudeword").post.number
    hiding.hide(cast.move("Gwen"), "thread", number)
    page = cast.text(None)
    assert "Rudeword" not in page
    assert "claims Doctor" in page
    assert standing_claims(Table(cast.game)) == {0: "Doctor"}
    assert cast.votes == {"Ann": "Bob"}
    hiding.show_again(cast.move("Gwen"), "thread", number)
    page = cast.text(None)
    assert "Vote: Bob · Claim: Rudeword" in page
    assert "claims Rudeword" in page


def test_spectators_sign_up_early_and_nobody_both_plays_and_watches():
    cast = Cast(start=False)
    for name in ("Ann", "Una"):
        cast.send(name, "place/watch/")
    cast.send("Spy", "place/ask/", confirmed="yes")
    assert "1 request to see the secrets" in cast.text("Gwen", "host/")
    cast.send("Gwen", "host/seats/inform/", number=user("Spy").pk, confirmed="yes")
    assert "Spectators Ann Una Spy Informed" in cast.text(None)
    assert cast.get("Spy", "secrets/").status_code == 404
    assert cast.get("Spy", "live/?tab=secrets").status_code == 200
    assert "Once the game starts" in cast.text("Spy", "place/")
    with pytest.raises(RefusedError, match="cannot hold a seat"):
        signups.join(cast.move("Spy"))

    cast.fill()
    assert "cannot be a spectator too" in plain(cast.send("Bob", "place/watch/"))
    cast.start()
    assert SPECTATOR_CHAT in rooms(cast, "Una")
    assert SPECTATOR_CHAT not in rooms(cast, "Ann")
    assert "mafia" in rooms(cast, "Spy")


def test_no_leader_ends_the_rights_of_informed_spectators():
    cast = Cast(start=False)
    spectating.ask_for_secrets(cast.move("Spy"), confirmed=True)
    spectating.inform(cast.move("Gwen"), user("Spy").pk, confirmed=True)
    hosting.change_rules(cast.move("Gwen"), {"leaderless": True})
    cast.fill()
    cast.start()
    assert "mafia" not in rooms(cast, "Spy")


def test_a_confirmed_start_has_its_whole_length_and_ends_at_the_fixed_time(wait):
    cast = Cast(FIVE, start=False)
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(confirms_roles=True))
    schedule.fix_times(cast.move("Gwen"), time(20), time(20))
    cast.fill()
    cast.start()
    wait(72 + (11 - cast.game.started_at.hour) % 24)
    assert cast.game.confirming
    for name in cast.names:
        confirmation.confirm(cast.move(name))
    hours = (cast.due_at - cast.game.phase.started_at).total_seconds() / 3600
    assert 48 <= hours < 72
    assert f"{cast.due_at:%H:%M}" == "20:00"
    wait(hours)
    assert (cast.phase, f"{cast.due_at:%H:%M}") == ("Night 1", "20:00")


def test_the_log_says_which_settings_changed():
    cast = Cast(start=False)
    hosting.change_game(cast.move("Gwen"), hosting.Plan("The Mill", None, "", {"day_hours": 36}))
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(needs_approval=True))
    log = cast.text("Gwen", "host-log/")
    assert "Title: “The Mill” (was “The Inn”)." in log
    assert "36 hours (was 48 hours)" in log
    assert "Changed how the game is joined. Approval: on. Gwen" in log


@pytest.mark.parametrize("watcher", ["a host who plays", "a co-host", "the thread"])
def test_the_strangled_are_not_spared_where_that_would_show(wait, watcher):
    names = ["Gwen" if watcher == "a host who plays" else "Ann", "Bob", "Cat", "Dan", "Eve"]
    house = {
        "leaderless": watcher == "a host who plays",
        "missed_minimum": "replace" if watcher == "the thread" else "host",
        "opening": "night",
        "maniac_strangles": True,
        "two_votes": False,
        "post_minimum": 2,
    }
    cast = Cast(["mafia", "maniac", "citizen", "citizen", "citizen"], "city", names, **house)
    if watcher == "a co-host":
        Host.objects.create(game=cast.game, user=user("Hal"), runs_clock=True, sees_secrets=False)
    cast.act("Bob", "strangle", "Cat")
    wait(24)
    cast.say("Cat", "🙊")
    wait(48)
    missed = {row.player.name: row.posts for row in Shortfall.objects.all()}
    assert missed == dict.fromkeys(names, 0) | {"Cat": 1}


def test_nobody_both_knows_the_secrets_and_hosts_as_one_who_does_not(day):
    for name in ("Hugh", "Ira"):
        cohosts.invite(day.move("Gwen"), user(name).username, runs_clock=True, sees_secrets=False)
    cohosts.accept(day.move("Hugh"))
    assert "Ask to see the secrets" not in day.text("Hugh", "place/")
    with pytest.raises(RefusedError, match="only by a new invitation"):
        spectating.ask_for_secrets(day.move("Hugh"), confirmed=True)

    spectating.ask_for_secrets(day.move("Ira"), confirmed=True)
    spectating.inform(day.move("Gwen"), user("Ira").pk, confirmed=True)
    spectating.stop_watching(day.move("Ira"))
    with pytest.raises(RefusedError, match="only as one who sees them"):
        cohosts.accept(day.move("Ira"))


def test_a_backup_who_comes_after_the_start_answers_the_questions():
    cast = Cast(FIVE, start=False)
    cast.fill()
    admission.change_entry(
        cast.move("Gwen"), admission.JoiningRules(questions=["When are you online?"])
    )
    cast.start()
    seating.force_out(cast.move("Gwen"), 1, confirmed=True)
    for button in ("stand-by", "take"):
        page = plain(cast.send("Xia", f"place/{button}/", confirmed="yes"))
        assert "Answer the host's questions first" in page
    (field,) = cast.get("Xia", "join/?as=backup").context["form"].asked
    assert "asks for an answer" in plain(cast.send("Xia", "join/", **{"as": "backup"}))
    page = plain(cast.send("Xia", "join/", **{"as": "backup", field: "After dark"}))
    assert "A seat is yours if you want it" in page
    assert "After dark" in cast.text("Gwen", "host/seats/")
    assert "You replace Bob" in plain(cast.send("Xia", "place/take/", confirmed="yes"))


def test_a_briefly_reopened_day_prods_only_when_half_of_it_has_gone(wait):
    cast = Cast(FIVE)
    wait(30)
    cast.vote("Eve", "Ann", "Bob", "Cat")
    assert "posts that you owed" not in cast.text("Gwen", "host/repair/undo/")
    undo(cast.move("Gwen"), 6)
    wait(2.9)
    assert not Prod.objects.exists()
    wait(0.2)
    assert Prod.objects.count() == 5


def test_a_host_is_warned_of_what_the_revived_could_read_in_the_dead_chat(day):
    for name in ("Ann", "Ivy"):
        repairs.modkill(day.move("Gwen"), day.seat(name))
    day.say("Ann", "Bob is my partner.", DEAD_CHAT)
    for name, warned in (("Ivy", True), ("Ann", False)):
        page = plain(day.send("Gwen", f"host/repair/seat/{day.seat(name)}/", do="revive"))
        assert "Are you sure?" in page
        assert ("could read 1 post by others in the dead chat" in page) == warned


def test_whoever_loses_an_order_to_a_modkill_hears_of_it_in_their_inbox(night):
    night.act("Cat", "heal", "Hal")
    night.act("Dan", "track", "Ann")
    repairs.modkill(night.move("Gwen"), night.seat("Hal"))
    told = Note.objects.filter(text="The host has a private message for you.")
    assert [note.user.username for note in told] == ["Cat"]


def test_the_secrets_tab_comes_before_the_rooms(day):
    spectating.ask_for_secrets(day.move("Ira"), confirmed=True)
    spectating.inform(day.move("Gwen"), user("Ira").pk, confirmed=True)
    assert [tab.title for tab in day.get("Ira").context["tabs"]][:2] == ["Thread", "Secrets"]

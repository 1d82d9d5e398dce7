from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import Game, Offer
from games.play.seats import seating
from games.play.signups import signups
from games.play.start.rematch import rematch
from mafiasite.accounts.models import NAME_RETIRED, Claim, User
from tests.support.cast import CLASSIC, Cast, client_for, plain, user
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db


def act(client, action, person, **fields):
    chosen = {"action": action, "_selected_action": user(person).pk, "sure": "yes"}
    return plain(client.post("/admin/accounts/user/", chosen | fields, follow=True))


def suspend(client, person):
    return act(client, "suspend", person, days=7, reason="Flaked twice")


@pytest.mark.both_databases
def test_the_old_name_is_shown_logs_in_and_is_kept_from_others(admin_client, client):
    ilona = User.objects.create_user("Ilona", password=PASSWORD)
    assert "Ilona is now called Wren" in act(admin_client, "rename", "Ilona", name="Wren")
    for address in ("/people/Wren/", "/people/ilona/"):
        assert "Wren Formerly Ilona" in plain(client.get(address))
    for name in ("Wren", "ILONA"):
        browser = Client()
        browser.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert get_user(browser) == ilona
    assert NAME_RETIRED in act(admin_client, "rename", "Bob", name="llona")
    user("Wren").delete()
    assert User.objects.why_taken("Ilona") == User.objects.why_taken("Wren") == NAME_RETIRED


def test_a_name_can_be_taken_back_recased_or_hidden(admin_client):
    for name, hidden in (("Rude", ""), ("ann", "on"), ("ANN", "")):
        act(admin_client, "rename", "Ann", name=name, hide_old=hidden)
    assert (user("Rude").username, user("Ann").formerly) == ("ANN", [])


def test_a_held_name_is_given_only_on_purpose(admin_client):
    Claim.objects.create(name="Old Tom")
    assert "held for a member" in act(admin_client, "rename", "Tom", name="old tom")
    assert "site’s own words" in act(admin_client, "rename", "Tom", name="Host")
    act(admin_client, "rename", "Tom", name="Old Tom", release="on")
    assert (user("Tom").username, Claim.objects.count()) == ("Old Tom", 0)


def test_staff_cannot_rename_or_suspend_an_operator(client, admin_user):
    client.force_login(User.objects.create_user("Sam", is_staff=True))
    assert "an operator" in act(client, "rename", "admin", name="Zed")
    assert "an operator" in suspend(client, "admin")
    assert (user("admin").username, user("admin").is_suspended) == ("admin", False)


def test_a_running_game_goes_on_by_the_old_name(admin_client):
    game = Cast()
    game.say("Bob", "I am town.")
    said = game.posts()[-1].number
    act(admin_client, "rename", "Bob", name="Zed")
    game.say("Ann", f'[quote="Bob, post: {said}"]I am town.[/quote]\n@Bob no.\n/vote Bob')
    game.say("Zed", "/vote Ann")
    assert game.votes == {"Ann": "Bob", "Bob": "Ann"}
    assert game.posts()[-1].name == "Bob"
    assert "Ann" in plain(client_for("Zed").get("/inbox/"))
    assert "Zed" not in game.text("Cat")


def test_a_suspension_empties_sign_ups_and_ends_by_itself(admin_client):
    game = Cast(start=False)
    signups.join(game.move("Ann"))
    suspend(admin_client, "Ann")
    assert not game.game.signups.exists()
    assert "Flaked twice" in game.text("Ann")
    assert "Flaked twice" not in game.text("Gwen") + plain(Client().get("/people/Ann/"))
    for backup in (False, True):
        with pytest.raises(RefusedError, match="cannot join games until"):
            signups.join(game.move("Ann"), backup=backup)
    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        assert signups.join(game.move("Ann"))


def test_a_suspended_member_keeps_their_seat_and_gets_no_other(admin_client):
    game = Cast()
    for name in ("Yan", "Zed"):
        seating.join_backups(game.move(name))
    seating.ask_to_leave(game.move("Bob"), confirmed=True)
    suspend(admin_client, "Yan")
    suspend(admin_client, "Ann")
    assert Offer.objects.get().user == user("Zed")
    game.vote("Bob", "Ann")
    assert game.votes == {"Ann": "Bob"}
    seating.leave_backups(game.move("Zed"))
    for way_in in (seating.join_backups, seating.take_seat):
        with pytest.raises(RefusedError, match="Flaked twice"):
            way_in(game.move("Yan"))
    with pytest.raises(RefusedError, match="Yan cannot join games at present"):
        seating.seat_directly(game.move("Gwen"), 1, "Yan", confirmed=True)
    assert "Flaked twice" in game.text("Yan", "place/")
    act(admin_client, "lift_suspension", "Yan")
    assert "You replace Bob" in seating.take_seat(game.move("Yan"), confirmed=True)


def test_a_rematch_does_not_seat_a_suspended_member(admin_client):
    game = Cast(CLASSIC, "classic", rounds=True)
    Game.objects.update(status=Game.Status.FINISHED, finished_at=timezone.now())
    suspend(admin_client, "Bob")
    seated = {signup.user.username for signup in rematch(game.move("Gwen")).signups.all()}
    assert seated == set(game.names) - {"Bob"}


def test_staff_in_an_anonymous_game_cannot_find_its_players_by_suspending(client):
    game = Cast(start=False)
    Game.objects.update(anonymous=True)
    game.fill()
    User.objects.filter(username="Ann").update(is_staff=True)
    client.force_login(user("Ann"))
    assert "another member of staff" in suspend(client, "Bob")
    assert game.game.signups.count() == len(game.names)

import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from games.core.refusals import QuestionError, RefusedError
from games.models import Game, Offer
from games.play.seats import seating
from games.play.signups import admission, hydras, signups
from games.play.start.rematch import rematch
from games.play.votes import nicknames
from games.table import Table
from mafiasite.accounts.models import NAME_RETIRED, Claim, User
from tests.support.cast import CLASSIC, NAMES, Cast, client_for, plain, user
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


def test_the_browser_lets_staff_give_up_a_held_name_for_another(admin_client):
    Claim.objects.create(name="Old Tom")
    sent = {"action": "rename", "_selected_action": user("Tom").pk, "sure": "y", "name": "Old Tom"}
    page = admin_client.post("/admin/accounts/user/", sent).content.decode()
    assert "required" not in re.search(r'<input[^>]*name="release"[^>]*>', page)[0]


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
    assert "Bob is now called Zed on this site." in game.text("Cat")


@pytest.mark.both_databases
def test_a_new_name_takes_votes_and_mentions_and_is_announced_once(admin_client):
    game = Cast()
    for name in ("Zed", "Zed", "ZED", "Quill"):
        act(admin_client, "rename", "Bob", name=name)
    assert [post.name for post in game.posts()].count("A new name") == 2
    game.say("Cat", "Where is @Quill?")
    assert "Cat mentioned you" in plain(client_for("Bob").get("/inbox/"))
    for voter, name in (("Ann", "zed"), ("Cat", "Quill"), ("Dan", "Bob")):
        game.vote(name, voter)
    assert game.votes == {"Ann": "Bob", "Cat": "Bob", "Dan": "Bob"}
    assert "Bob now Quill" in game.text("Cat")


@pytest.mark.parametrize(("typed_votes", "text"), [("bold", "**Zed**"), ("slash", "vote Zed")])
def test_a_loosely_written_vote_for_a_new_name_is_not_passed_over(admin_client, typed_votes, text):
    game = Cast(typed_votes=typed_votes)
    act(admin_client, "rename", "Bob", name="Zed")
    with pytest.raises(QuestionError):
        game.say("Ann", text)


@pytest.mark.parametrize("name", ["Tom", "Smokey"])
def test_a_new_name_takes_no_vote_from_another_player_unasked(admin_client, name):
    game = Cast(names=["Old Tom", *NAMES[1:]])
    nicknames.give(game.move("Gwen"), 0, "Smokey")
    act(admin_client, "rename", "Bob", name=name)
    with pytest.raises(QuestionError) as asked:
        game.vote(name, "Cat")
    assert [label for _, label in asked.value.choices[:-1]] == ["Vote for Old Tom", "Vote for Bob"]
    game.say("Cat", f"/vote {name}", choice="1")
    game.say("Cat", "/unvote")
    game.vote(name, "Cat")
    assert game.votes == {"Cat": "Bob"}


def test_a_renamed_member_of_a_hydra_is_meant_alone_and_voted_for_with_it(admin_client):
    game = Cast(start=False)
    game.fill()
    admission.change_entry(game.move("Gwen"), admission.JoiningRules(hydras=True))
    hydras.invite(game.move("Ann"), user("Zoe").username, "Twins")
    hydras.accept(game.move("Zoe"), "Ann")
    game.start()
    act(admin_client, "rename", "Zoe", name="Quill")
    assert Table(game.game).users_called("Quill") == [user("Quill").pk]
    game.vote("Quill", "Bob")
    assert game.posts()[-1].counted == "Vote: Twins"


def test_an_anonymous_game_shows_nothing_of_a_new_name(admin_client):
    game = Cast(start=False)
    Game.objects.update(anonymous=True)
    game.fill()
    game.start()
    before = game.posts()
    act(admin_client, "rename", "Bob", name="Zedekiah")
    assert game.posts() == before
    assert "Zedekiah" not in game.text("Cat")
    with pytest.raises(QuestionError, match="No living player"):
        game.vote("Zedekiah", "Cat")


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

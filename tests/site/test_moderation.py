"""Who may join, bans, and what a user can do with their own data."""

import json
import re

import pytest
from django.apps import apps
from django.db import models
from django.test import Client
from django.utils import timezone

from games.accounts import export
from games.core import push
from games.models import Game, Host, Player
from games.play.clock import clock
from games.play.signups import signups
from games.practice.starting import fill_with_bots
from mafiasite.accounts.models import Invitation, User
from tests.support.cast import Cast, client_for, plain, user
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

USERS = "/admin/accounts/user/"


def sign_up(name, address="/accounts/signup/", client=None, **fields):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return (client or Client()).post(address, data, follow=True)


def log_in(name, password=PASSWORD):
    return Client().post("/accounts/login/", {"login": name, "password": password}, follow=True)


def with_password(name):
    person = user(name)
    person.set_password(PASSWORD)
    person.save()
    return client_for(name)


def delete(name):
    assert "is deleted" in plain(
        with_password(name).post("/accounts/delete/", {"password": PASSWORD}, follow=True)
    )


def exported(name):
    return b"".join(client_for(name).get("/accounts/export/")).decode()


@pytest.fixture
def hung_up(monkeypatch):
    ids = []
    monkeypatch.setattr(push, "close_sockets", ids.append)
    return ids


def test_an_invitation_makes_as_many_accounts_as_it_has_places(settings, admin_client):
    settings.REGISTRATION = "invitation"
    assert "need an invitation" in sign_up("Ann").text
    form = {"note": "The club", "uses": 2, "expires_at_0": "2999-01-01", "expires_at_1": "12:00"}
    page = admin_client.post("/admin/accounts/invitation/add/", form, follow=True)
    link = re.search(r"/accounts/signup/\?invitation=[\w-]+", page.text)[0]
    assert "copied whole" in sign_up("Ann", link[:-1]).text
    assert sign_up("Ann", "/accounts/signup/?invitation=%00").status_code == 403
    assert "already has that name" in sign_up("admin", link).text
    assert [sign_up(name, link).status_code for name in ("Ann", "Bob", "Cat")] == [200, 200, 403]

    Invitation.objects.update(uses=9)
    settings.REGISTRATION = "closed"
    assert "Registration is closed" in sign_up("Cat", link).text
    settings.REGISTRATION = "invitation"
    Invitation.objects.update(expires_at=timezone.now())
    assert sign_up("Cat", link).status_code == 403
    assert User.objects.count() == 3


def test_a_ban_asks_first_ends_sessions_for_good_and_gives_its_reason(admin_client, hung_up):
    ann = with_password("Ann")
    hung_up.clear()
    ban = {"action": "ban", "_selected_action": [user("Ann").pk, user("admin").pk]}
    assert "Their seats in running games open" in admin_client.post(USERS, ban).text
    assert "required" in admin_client.post(USERS, {**ban, "sure": "Ban"}).text
    assert user("Ann").is_active
    admin_client.post(USERS, {**ban, "sure": "Ban", "reason": "Spam <b>"})
    assert (user("Ann").is_active, user("admin").is_active) == (False, True)
    assert hung_up == [user("Ann").pk]
    assert "Spam &lt;b&gt;" in log_in("Ann").text
    assert "Spam" not in log_in("Ann", "a guess").text
    admin_client.post(USERS, {**ban, "action": "lift_ban"})
    assert ann.get("/accounts/settings/").status_code == 302
    assert log_in("Ann").context["user"].is_authenticated


def test_every_key_to_a_user_is_exported_or_left_out_and_lets_them_leave():
    keys = {
        f"{model._meta.label}.{field.name}": field
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model is User
    }
    assert set(keys) == {*export.PARTS, *export.LEFT_OUT}, "See games/accounts/export.py"
    on_delete = {field.remote_field.on_delete for field in keys.values()}
    assert on_delete <= {models.CASCADE, models.SET_NULL}


def test_an_export_has_what_its_user_did_and_may_still_read(day, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 2)
    day.say("Ann", "Good morning\n/vote Cat")
    day.say("Ann", "Hello again")
    day.reach_deadline()
    day.say("Ann", "My plot", "mafia")
    day.say("Bob", "His plot", "mafia")
    day.act("Bob", "check_role", "Dan")
    text = exported("Ann")
    data = json.loads(text)
    assert [post["text"] for post in data["posts"]][1:] == ["Hello again", "My plot"]
    assert (data["votes"][0]["target"], data["orders"]) == ("Cat", [])
    assert "His plot" not in text
    assert '"id"' not in text
    assert json.loads(exported("Bob"))["orders"][0]["target_seats"] == [day.seat("Dan")]

    Player.objects.filter(name="Bob").update(user=user("Zed"))
    assert not re.search("plot|check_role|mafia(?!site)", exported("Bob") + exported("Zed"))
    assert Client().get("/accounts/export/").status_code == 302


def test_a_deleted_players_games_go_on_and_stay_readable(day, hung_up):
    waiting = Cast(start=False)
    signups.join(waiting.move("Cat"))
    day.say("Cat", "My last words\n/vote Ann")
    cat, cat_id = with_password("Cat"), user("Cat").pk
    assert "Your seat in The Inn" in plain(cat.get("/accounts/delete/"))
    assert "not your password" in cat.post("/accounts/delete/", {"password": "no"}).text
    delete("Cat")
    assert not User.objects.named("Cat").exists()
    assert hung_up[-1] == cat_id
    assert cat.get("/accounts/settings/").status_code == 302
    assert not waiting.game.signups.exists()
    assert Player.objects.get(name="Cat").open_reason
    assert "still on their posts" in sign_up("CAT").text

    day.vote("Ann", "Dan", "Eve", "Fay", "Gus")
    assert day.dead == ["Ann"]
    clock.call_draw(day.move("Gwen"))
    delete("Gwen")
    assert "My last words" in day.text(None)
    for path in ("story/", "votes/", "activity/", "rules/", "export.json", "export.html"):
        response = day.get("Dan", path)
        assert (response.status_code, bool(b"".join(response))) == (200, True)
    for path in ("/", "/people/Dan/", f"/api/v1{day.url}"):
        assert Client().get(path).status_code == 200


def test_a_deleted_hosts_games_pass_on_or_run_on(day):
    alone = Cast(start=False)
    fill_with_bots(alone.move("Gwen"))
    joined = Cast(start=False)
    signups.join(joined.move("Ann"))
    fill_with_bots(joined.move("Gwen"))
    shared, waiting = Cast(), Cast(start=False)
    Host.objects.create(game=shared.game, user=user("Zed"), runs_clock=False, sees_secrets=False)
    clock.pause(day.move("Gwen"))
    warning = plain(with_password("Gwen").get("/accounts/delete/"))
    assert all(words in warning for words in ("goes to Zed", "staff", "is resumed", "in a draw"))
    delete("Gwen")
    assert shared.game.owner == user("Zed")
    assert "The host has left" in waiting.text(None)
    assert not Game.objects.filter(pk=alone.id).exists()
    assert (joined.phase, joined.get("Ann").status_code) == ("over", 200)
    day.reach_deadline()
    assert day.phase == "Night 1"

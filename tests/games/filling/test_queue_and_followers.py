"""Who may host, which games may take sign-ups, and who hears of them."""

import re
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core import mail
from django.db import connection
from django.db.models import F

from games.accounts.export import sections
from games.core.lock import Move
from games.core.refusals import RefusedError
from games.inbox import outbox, ticks
from games.inbox.models import Device, Kind, Letter, Note, Preferences
from games.inbox.push import messages
from games.inbox.unsubscribing import stop_mail
from games.models import Game, HostingPermit, HostingRules, Opening, Receipt
from games.play.clock import clock
from games.play.hosts import cohosts
from games.play.signups import admission, queue, signups
from games.play.start import hosting
from games.play.start.rematch import rematch
from mafiasite.accounts.models import User
from tests.support.cast import TOWN, Cast, client_for, plain, setup_of, user
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

ROLES = ["mafia_goon", *[TOWN] * 3]


def opened(host, title="", **entry):
    plan = hosting.Plan(
        title or f"{host}'s", setup_of(ROLES), entry=admission.JoiningRules(**entry)
    )
    return hosting.create_game(user(host), plan)


def by_host(game):
    return Move(game.pk, game.owner)


def relist(game, *, unlisted):
    admission.change_entry(by_host(game), admission.JoiningRules(unlisted=unlisted))


def follow(name, **fields):
    return client_for(name).post("/inbox/follow/", fields, follow=True)


def heard(name):
    notes = Note.objects.filter(user__username=name, kind=Kind.SIGNUPS).order_by("pk")
    return [note.game.title for note in notes]


def line():
    return [game.title for game in queue.waiting()]


def staff():
    User.objects.filter(pk=user("Sue").pk).update(is_staff=True)
    return client_for("Sue")


def test_only_followers_hear_of_a_listed_game_and_only_once():
    assert "Tell me of new games" in plain(client_for("Bob").get("/"))
    assert "Stop telling me" in plain(follow("Ann"))
    follow("Gwen")
    game = opened("Gwen", unlisted=True)
    assert heard("Ann") == []
    relist(game, unlisted=False)
    assert (heard("Ann"), heard("Bob"), heard("Gwen")) == (["Gwen's"], [], [])
    relist(game, unlisted=True)
    assert heard("Ann") == []
    relist(game, unlisted=False)
    follow("Ann", off="")
    opened("Hal")
    assert heard("Ann") == []


def test_cancelling_and_opening_again_is_no_way_to_spam():
    follow("Ann")
    for _ in range(queue.ANNOUNCED_A_DAY):
        hosting.cancel_game(by_host(opened("Gwen")))
    opened("Gwen", "Third")
    Opening.objects.update(at=F("at") - timedelta(days=1))
    opened("Gwen", "Tomorrow")
    assert heard("Ann") == ["Tomorrow"]


def test_mail_goes_to_followers_who_take_mail_and_still_follow(settings):
    settings.MAIL_ENABLED = True
    for name in ("Ann", "Bob", "Cat"):
        User.objects.filter(pk=user(name).pk).update(email=f"{name}@example.org")
    stop_mail(user("Bob"), Kind.values)
    for name in ("Ann", "Bob", "Cat"):
        follow(name)
    game = opened("Gwen")
    follow("Cat", off="")
    outbox.deliver()
    assert [sent.to for sent in mail.outbox] == [["Ann@example.org"]]
    assert game.get_absolute_url() in mail.outbox[0].body
    assert not Letter.objects.filter(sent_at=None)


def test_a_push_leads_to_the_game(settings):
    settings.PUSH_SERVICES = ["push.example.org"]
    phone = Device.objects.create(user=user("Ann"), endpoint="https://push.example.org/1")
    follow("Ann")
    game = opened("Gwen")
    push = messages.compose([Letter.objects.get(device=phone)])
    assert (push.title, push.path) == (game.title, game.get_absolute_url())


def test_a_cancelling_form_leaves_no_receipt_behind():
    cast = Cast(ROLES, start=False)
    hosting.cancel_game(cast.move("Gwen", key="a-form"))
    assert not Game.objects.exists()
    assert not Receipt.objects.exists()


def test_the_settings_page_follows_and_stops():
    ann = client_for("Ann")
    ticked = re.compile(r'value="signups"\s+checked')
    assert not ticked.search(ann.get("/inbox/settings/").text)
    assert ticked.search(ann.post("/inbox/settings/", {"inbox": ["signups"]}, follow=True).text)
    assert Preferences.objects.get().follows_signups
    ann.post("/inbox/settings/", {"inbox": ["phase"]})
    assert not Preferences.objects.get().follows_signups
    follow("Ann")
    opened("Gwen")
    assert heard("Ann") == ["Gwen's"]


@pytest.mark.both_databases
def test_the_queue_advances_in_order_however_a_place_comes_free():
    follow("Ann")
    staff().post("/admin/games/hostingrules/add/", {"most_in_signup": "1"})
    first, second, *_ = [opened(name) for name in ("Gwen", "Hal", "Ivy", "Jo")]
    assert line() == ["Hal's", "Ivy's", "Jo's"]
    assert "Hal's" not in plain(client_for(None).get("/"))
    assert "Hal's" in plain(client_for(None).get("/queue/"))
    with pytest.raises(RefusedError, match="waits in the queue"):
        signups.join(Move(second.pk, user("Ann")))
    hosting.cancel_game(by_host(first))
    opened("Kit")
    ticks.tick()
    assert line() == ["Ivy's", "Jo's", "Kit's"]
    assert Note.objects.get(user=second.owner).text == "Your turn has come: sign-ups are open."
    relist(second, unlisted=True)
    queue.advance()
    relist(second, unlisted=False)
    assert line() == ["Jo's", "Kit's", "Hal's"]
    chosen = {"action": "open_now", "_selected_action": Game.objects.get(title="Kit's").pk}
    staff().post("/admin/games/game/", chosen)
    assert line() == ["Jo's", "Hal's"]
    HostingRules.objects.update(most_in_signup=None)
    queue.advance()
    assert heard("Ann") == ["Ivy's", "Kit's", "Jo's"]


def test_unlisted_games_and_those_with_no_host_hold_no_place():
    HostingRules.objects.create(most_in_signup=1)
    opened("Gwen", unlisted=True)
    opened("Hal").owner.delete()
    assert opened("Ivy").queued_at is None
    assert opened("Jo", unlisted=True).queued_at is None


def test_a_rematch_waits_its_turn_and_then_invites_its_players_once():
    cast = Cast(ROLES)
    follow("Ann")
    clock.call_draw(cast.move("Gwen"))
    HostingRules.objects.create(most_in_signup=1)
    other = opened("Hal")
    again = rematch(cast.move("Gwen"))
    assert line() == [again.title]
    assert not Note.objects.filter(game=again)
    hosting.cancel_game(by_host(other))
    queue.advance()
    assert "rematch" in Note.objects.get(game=again, user__username="Ann").text


@pytest.mark.both_databases
def test_two_hosts_cannot_both_take_the_last_place(transactional_db):
    HostingRules.objects.create(most_in_signup=1)
    plan, hosts = hosting.Plan("Race", setup_of(ROLES)), [user("Gwen"), user("Hal")]
    at_once(*(lambda host=host: hosting.create_game(host, plan) for host in hosts))
    assert (queue.taking_signups().count(), len(line())) == (1, 1)


def test_a_member_asks_to_host_and_staff_answer():
    HostingRules.objects.create(approved_only=True)
    gwen, sue = client_for("Gwen"), staff()
    assert gwen.get("/host/new/").url == "/host/ask/"
    with pytest.raises(RefusedError, match="Only approved"):
        opened("Gwen", unlisted=True)
    assert "You have asked" in plain(gwen.post("/host/ask/", {"words": "A small one"}, follow=True))
    assert "1 member asks to host" in plain(sue.get("/"))
    chosen = {"_selected_action": HostingPermit.objects.get().pk}
    sue.post("/admin/games/hostingpermit/", chosen | {"action": "decline"})
    assert "ask again from" in plain(gwen.post("/host/ask/", {"words": "Please"}, follow=True))
    assert "A small one" in plain(sue.get("/admin/games/hostingpermit/"))
    sue.post("/admin/games/hostingpermit/", chosen | {"action": "approve"})
    assert "have approved you" in plain(gwen.get("/"))
    sue.post("/admin/games/hostingpermit/add/", {"name": user("Hal").username.lower()})
    assert all(opened(name) for name in ("Gwen", "Hal", "Sue"))


@pytest.mark.both_databases
def test_a_request_to_host_and_its_answer_come_by_inbox_mail_and_push(settings):
    settings.MAIL_ENABLED = True
    HostingRules.objects.create(approved_only=True)
    gwen, sue, ann = client_for("Gwen"), staff(), client_for("Ann")
    User.objects.update(email="someone@example.org")
    for _ in range(2):
        gwen.post("/host/ask/", {"words": "A small one"})
    assert plain(sue.get("/inbox/")).count("Gwen asks to host games.") == 1
    assert "asks to host" not in plain(ann.get("/inbox/"))
    outbox.deliver()
    assert "/admin/games/hostingpermit/" in mail.outbox.pop().body

    page = f"/admin/games/hostingpermit/{HostingPermit.objects.get().pk}/change/"
    for _ in range(2):
        sue.post(page, {"standing": "declined", "answer": "Play one first"})
    answer = "The staff have not approved you as a host. They wrote: “Play one first”"
    assert plain(gwen.get("/inbox/")).count(answer) == 1
    outbox.deliver()
    assert [letter.subject for letter in mail.outbox] == [f"[Mafiasite] Hosting: {answer}"]
    assert messages.compose([Letter.objects.get(kind=Kind.HOST)]).path == "/host/ask/"
    [[exported]] = dict(sections(user("Gwen")))["inbox"]
    assert exported["text"] == answer


@pytest.mark.both_databases
def test_an_upgrade_signs_nobody_up_for_news_and_keeps_the_silent_silent():
    migration = import_module("games.inbox.migrations.0008_keep_silent")
    stored = {"Ann": sorted(migration.EARLIER), "Bob": ["vote"]}
    for name, off in stored.items():
        Preferences.objects.create(user=user(name), mail_off=off)
    user("Cat")
    migration.keep_silent(apps, SimpleNamespace(connection=connection))
    ann, bob = Preferences.objects.order_by("user__username")
    assert set(Kind.values) - set(ann.mail_off) == {Kind.STAFF}
    assert (ann.push_off, bob.mail_off) == ([], ["vote"])
    opened("Gwen")
    assert not Note.objects.exists()


def test_a_rematch_a_listing_and_a_handover_need_approval_too():
    cast, hidden = Cast(ROLES), opened("Hal", unlisted=True)
    clock.call_draw(cast.move("Gwen"))
    cohosts.offer_game(by_host(hidden), "Ann", stay=False)
    HostingRules.objects.create(approved_only=True)
    for way in (
        lambda: rematch(cast.move("Gwen")),
        lambda: relist(hidden, unlisted=False),
        lambda: cohosts.accept(Move(hidden.pk, user("Ann"))),
    ):
        with pytest.raises(RefusedError, match="Only approved"):
            way()

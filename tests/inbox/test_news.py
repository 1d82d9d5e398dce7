import re

import pytest
from django.db import transaction

from games.core import hooks
from games.core.lock import writing
from games.inbox import listeners, ticks
from games.inbox.models import Letter, Note
from games.inbox.outbox import deliver
from games.models import Player
from games.play.clock import clock
from mafiasite.accounts.models import User
from rules_engine import events
from rules_engine.game.audience import only
from tests.inbox.helpers import notes, switch_off
from tests.support.cast import NAMES, Cast, client_for, plain, user


def test_everyone_at_the_table_hears_of_the_start_each_phase_and_the_end(office):
    cast = Cast()
    deliver()
    cast.reach_deadline()
    deliver()
    clock.call_draw(cast.move("Gwen"))
    deliver()
    told = ["The game has begun with Day 1.", "Night 1 has begun.", "The game is over."]
    for name in (*NAMES, "Gwen"):
        assert notes(name) == told
        assert office.subjects(name) == told
    assert notes("Zed") == []


def test_a_mention_reaches_its_player_and_leads_to_the_post(day, office):
    number = day.say("Ann", "@Cat and @Ann, secret words").post.number
    deliver()
    assert (notes("Cat"), notes("Ann")) == (["Ann mentioned you."], [])
    (mail,) = office.mails
    path = f"{day.url}rooms/thread/{number}/"
    assert f"https://mafia.example.org{path}" in mail.get_content()
    assert "secret words" not in mail.get_content()
    assert path in client_for("Cat").get("/inbox/").content.decode()


def test_a_vote_that_mentions_its_target_is_told_once(day, office):
    number = day.say("Ann", "/vote @Cat").post.number
    deliver()
    assert notes("Cat") == ["Ann voted for you."]
    assert Note.objects.get().number == number
    assert office.subjects("Cat") == ["Ann voted for you."]


def test_a_secret_ballot_is_told_to_nobody(day):
    with writing(day.move("Ann")) as locked:
        hooks.stepped.send(None, locked=locked, events=[events.Voted(only(0), 0, 2)])
    assert not Note.objects.exists()
    assert not Letter.objects.exists()


def test_a_private_mention_reaches_only_the_rooms_readers_and_never_by_mail(day):
    day.say("Ann", "@Bob, shall we kill @Cat?", "mafia")
    assert (notes("Bob"), notes("Cat")) == (["Ann mentioned you in the Mafia chat."], [])
    assert Note.objects.count() == 1
    assert not Letter.objects.exists()


def test_mail_about_the_hosts_line_says_only_that_there_is_a_message(day, office):
    day.say("Gwen", "You are the doctor, unlike @Dan", "host-3")
    day.say("Cat", "Thanks", "host-3")
    deliver()
    assert (notes("Cat"), notes("Gwen")) == (["The host wrote to you."], ["Cat wrote to you."])
    assert notes("Dan") == []
    assert office.subjects("Cat") == office.subjects("Gwen") == ["You have a private message."]
    assert not any(word in raw for raw in office.raw for word in (b"doctor", b"host-3"))
    assert "Cat" not in office.to("Gwen")[0].get_content()


def test_a_host_who_sees_no_secrets_hears_nothing_of_a_line(day):
    day.game.hosts.update(sees_secrets=False)
    day.say("Cat", "A question", "host-3")
    assert not Note.objects.exists()
    assert not Letter.objects.exists()


def test_the_games_private_notices_cause_no_mail(day, office):
    day.reach_deadline()
    day.act("Dan", "track", "Ann")
    day.reach_deadline()
    deliver()
    assert "Night 1" in day.posts("host-4")[-1].source
    assert notes("Dan") == notes("Fay")
    assert office.subjects("Dan") == office.subjects("Fay")


def test_a_note_from_a_room_that_has_closed_is_neither_shown_nor_counted(day):
    day.say("Ann", "@Bob", "mafia")
    assert "Inbox 1 unread" in plain(client_for("Bob").get("/"))
    switch_off("Bob", inbox=["vote", "phase"])
    day.vote("Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
    assert "unread" not in plain(client_for("Bob").get("/inbox/settings/"))
    assert "Nothing yet" in plain(client_for("Bob").get("/inbox/"))


def test_a_replaced_player_loses_the_notes_of_their_line(day):
    day.say("Gwen", "Are you there?", "host-3")
    Player.objects.filter(name="Cat").update(user=user("Zed"))
    assert notes("Cat") == []


def report_shown(client, page):
    """As inbox.js does."""
    times = re.findall(r'name="(since|until)" value="(.*?)"', page.content.decode())
    assert client.post("/inbox/read/", dict(times)).status_code == 204


def test_opening_the_inbox_clears_the_count(day):
    day.say("Ann", "@Cat")
    client = client_for("Cat")
    page = client.get("/inbox/")
    assert "Ann mentioned you. New" in plain(page)
    report_shown(client, page)
    page = client.get("/inbox/")
    assert "New" not in plain(page)
    assert "unread" not in plain(page)
    assert "no-store" in page.headers["Cache-Control"]


def test_a_long_inbox_has_pages_and_can_be_marked_read_at_once(day, monkeypatch, time_machine):
    monkeypatch.setattr("games.inbox.views.PAGE_SIZE", 2)
    for _ in range(3):
        time_machine.shift(1)
        day.say("Ann", "@Cat")
    client = client_for("Cat")
    report_shown(client, client.get("/inbox/?page=nonsense"))
    assert "Inbox 1 unread" in plain(client.get("/inbox/"))
    assert "unread" not in plain(client.post("/inbox/read/", follow=True))


def test_the_inbox_and_mail_are_switched_off_separately(day, office):
    switch_off("Cat", inbox=["mention"])
    switch_off("Dan", mail=["mention"])
    day.say("Ann", "@Cat @Dan")
    deliver()
    assert (len(notes("Cat")), len(office.to("Cat"))) == (0, 1)
    assert (len(notes("Dan")), len(office.to("Dan"))) == (1, 0)


def test_news_is_undone_with_its_move(day):
    with transaction.atomic():
        day.say("Ann", "@Cat")
        transaction.set_rollback(True)
    assert not Note.objects.exists()
    assert not Letter.objects.exists()


def test_a_fault_in_the_inbox_does_not_stop_the_game(day, monkeypatch, caplog):
    monkeypatch.setattr(listeners, "tell", lambda *_: 1 / 0)
    day.reach_deadline()
    assert (day.phase, day.game.paused_at) == ("Night 1", None)
    assert "could not be told" in caplog.text


def test_without_mail_the_inbox_works_and_nothing_is_queued(db, settings):
    User.objects.create_user("Cat", "cat@example.org")
    Cast().say("Ann", "@Cat")
    assert len(notes("Cat")) == 2
    assert not Letter.objects.exists()
    assert ticks.tick() is None
    client = client_for("Cat")
    assert "sends no email" in plain(client.post("/inbox/settings/", follow=True))
    settings.MAIL_ENABLED = True
    assert client.get("/inbox/settings/").context["chosen"].mail_off == []


@pytest.mark.parametrize("path", ["", "settings/"])
def test_the_inbox_needs_a_login(db, client, path):
    assert client.get(f"/inbox/{path}").url.startswith("/accounts/login/")

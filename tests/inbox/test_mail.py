import re
import threading
from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.db import connections
from django.test import Client
from django.utils import timezone

from games.inbox import tasks, ticks
from games.inbox.models import Kind, Letter, Note
from games.inbox.outbox import deliver
from games.models import Game, Heartbeat
from mafiasite import outbox
from mafiasite.accounts.models import User
from mafiasite.celery import app
from tests.inbox.helpers import notes, switch_off
from tests.support.cast import NAMES, client_for, plain

threads = pytest.mark.django_db(transaction=True)


def test_mail_outlasts_an_outage_and_is_sent_once(day, office, clock):
    office.shut()
    day.say("Ann", "@Cat")
    for minutes in (1, 2, 4):
        deliver()
        letter = Letter.objects.get()
        assert (letter.sent_at, letter.due_at) == (
            None,
            timezone.now() + timedelta(minutes=minutes),
        )
        clock.shift(timedelta(minutes=minutes))
    deliver()
    office.open()
    deliver()
    assert office.mails == []
    clock.shift(timedelta(minutes=8))
    deliver()
    clock.shift(timedelta(hours=2))
    deliver()
    assert office.subjects("Cat") == ["Ann mentioned you."]


def test_a_courier_that_dies_while_sending_loses_nothing(day, office, clock, monkeypatch):
    def die(_):
        raise SystemExit

    day.say("Ann", "@Cat")
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", die)
        with pytest.raises(SystemExit):
            deliver()
    deliver()
    assert office.mails == []
    clock.shift(outbox.CLAIM)
    deliver()
    assert len(office.mails) == 1


def test_bad_addresses_do_not_jam_the_rest(day, office, clock, caplog):
    office.refusals = {"ann@example.org": "550 No such user", "bob@example.org": "452 Full"}
    User.objects.named("Cat").update(email="cat@example.org\nBcc: zed@example.org")
    day.reach_deadline()
    deliver()
    assert len(office.mails) == 7
    assert "@example.org" not in caplog.text
    office.refusals = {}
    clock.shift(timedelta(minutes=1))
    deliver()
    assert [len(office.to(name)) for name in ("Ann", "Bob", "Cat")] == [0, 1, 0]
    assert not Letter.objects.filter(sent_at=None).exists()


def test_twenty_mentions_in_an_hour_make_two_mails(day, office, clock):
    for _ in range(20):
        day.say("Ann", "@Cat")
        deliver()
        clock.shift(timedelta(minutes=3))
    deliver()
    assert office.subjects("Cat") == ["Ann mentioned you.", "You were mentioned 19 times."]
    assert "And 9 more" in office.mails[1].get_content()
    assert len(notes("Cat")) == 20


def test_old_news_is_forgotten(day, clock, caplog):
    day.say("Ann", "@Cat")
    clock.shift(timedelta(days=91))
    assert ticks.tick() is None
    assert not Letter.objects.exists()
    assert not Note.objects.exists()
    assert "Gave up on 1" in caplog.text


def test_mail_that_is_waiting_obeys_a_change_of_mind(day, office):
    day.say("Ann", "@Cat @Dan @Eve")
    switch_off("Cat", mail=["mention"])
    User.objects.named("Dan").update(is_active=False)
    User.objects.named("Eve").update(email="new@example.org")
    deliver()
    assert [mail["To"] for mail in office.mails] == ["new@example.org"]


def test_a_mail_gives_the_deadline_in_its_readers_zone(day, office):
    User.objects.named("Cat").update(time_zone="Asia/Tokyo")
    day.reach_deadline()
    deliver()
    assert f"{day.due_at + timedelta(hours=9):%H:%M} JST" in office.to("Cat")[0].get_content()


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("A\r\nBcc: zed@example.org", "A Bcc: zed@example.org"),
        ("<b>Zoë & co</b>\u2028{{ name }}", "<b>Zoë & co</b> {{ name }}"),
        ("=?utf-8?q?hidden?=", "= ?utf-8?q?hidden?="),
    ],
)
def test_users_text_stays_text(day, office, title, shown):
    Game.objects.update(title=title)
    day.say("Ann", "@Cat")
    deliver()
    (mail,) = office.mails
    assert mail["Subject"].strip() == f"[Mafiasite] {shown}: Ann mentioned you."
    assert (mail["Bcc"], mail.get_content_type()) == (None, "text/plain")
    assert mail.get_content().splitlines()[0] == shown.replace("= ?", "=?")
    assert "<b>" not in client_for("Cat").get("/inbox/").content.decode()


@pytest.fixture
def link(day, office):
    """Cat's way out of mail about mentions."""
    day.say("Ann", "@Cat")
    deliver()
    (mail,), (raw,) = office.mails, office.raw
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    url = re.search(rb"List-Unsubscribe:\s+<(https://\S+)>", raw)[1].decode()
    assert url in mail.get_content()
    return url.removeprefix("https://mafia.example.org")


def mail_off(name):
    return client_for(name).get("/inbox/settings/").context["chosen"].mail_off


def test_one_click_unsubscribes_with_no_login_or_cookie(link):
    reader = Client(enforce_csrf_checks=True)
    assert reader.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert mail_off("Cat") == ["mention"]
    reader.post(link, {"everything": ""})
    assert len(mail_off("Cat")) == len(Kind)


def test_opening_the_link_only_asks(link, client):
    assert "Stop this kind" in plain(client.get(link + "?List-Unsubscribe=One-Click"))
    assert mail_off("Cat") == []


def test_an_altered_link_does_nothing(link, client):
    for path in (link.replace("mention", "phase"), "/unsubscribe/é.é.é/", "/unsubscribe/x/"):
        assert client.post(path).status_code == 404
    assert mail_off("Cat") == []


@threads
def test_the_web_process_delivers_unless_celery_does(day, office, settings, clock):
    day.say("Ann", "@Cat")
    settings.REDIS_URL = "set, and never dialled"
    Heartbeat.objects.create(pk=1, swept_at=timezone.now(), via="celery")
    assert ticks.tick_unless_celery_does() is None
    clock.shift(timedelta(seconds=11))
    ticks.tick_unless_celery_does().join()
    assert len(office.mails) == 1


@threads
def test_a_stalled_mail_server_holds_up_neither_celery_nor_a_deadline(day, office):
    stalled, freed = threading.Event(), threading.Event()
    office.on_mail = lambda: (stalled.set(), freed.wait(30))
    day.say("Ann", "@Cat")
    assert app.conf.beat_schedule["inbox"]["task"] == tasks.tick.name
    tasks.tick()
    (courier,) = (thread for thread in threading.enumerate() if thread.name == "courier")
    try:
        assert stalled.wait(30)
        day.reach_deadline()
        assert day.phase == "Night 1"
        assert ticks.tick() is None
        assert Letter.objects.get(kind="mention").sent_at is None
    finally:
        freed.set()
        courier.join()
    assert Letter.objects.get(kind="mention").sent_at


@threads
def test_couriers_at_work_together_send_each_mail_once(day, office):
    def carry():
        deliver()
        connections.close_all()

    day.reach_deadline()
    couriers = [threading.Thread(target=carry) for _ in range(3)]
    for courier in couriers:
        courier.start()
    for courier in couriers:
        courier.join()
    assert [len(office.to(name)) for name in NAMES] == [1] * len(NAMES)

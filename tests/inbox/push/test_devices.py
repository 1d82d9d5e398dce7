import json
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management.sql import emit_post_migrate_signal
from django.utils import timezone

from games.inbox.models import Device, Letter, PushKey
from games.inbox.push import devices, sending
from games.inbox.push.courier import deliver
from games.inbox.push.keys import site_key
from mafiasite.backups import tables
from tests.support.cast import client_for, plain, user
from tests.support.push_service import HANG, encoded

pytestmark = pytest.mark.django_db

OLD, NEW = "a long enough password", "another long password"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148"


def with_password(name):
    person = user(name)
    person.set_password(OLD)
    person.save()


def press(browser, button):
    return plain(browser.post(f"/inbox/devices/{Device.objects.get().pk}/{button}/", follow=True))


def test_the_key_is_made_once_and_is_in_a_backup():
    key = site_key()
    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
    table = PushKey._meta.db_table
    _, row = tables.dump({table: tables.tables_at(tables.applied_migrations())[table]})
    assert row == [1, key.private, key.public, key.for_browsers]


def test_a_device_is_listed_tested_exported_and_removed(phone, service):
    browser = phone("Cat", user_agent=IPHONE)
    assert "Safari on iPhone This device" in plain(browser.said)
    assert site_key().private.splitlines()[1] not in browser.said.text
    assert "This device Added" not in plain(client_for("Cat").get("/inbox/settings/"))
    assert "A test is on its way to Safari on iPhone" in press(browser, "test")
    assert service.texts("Cat") == ["Push works on this device."]
    (exported,) = json.loads(browser.get("/accounts/export/").getvalue())["push_devices"]
    assert sorted(exported) == ["created_at", "endpoint", "name"]
    assert "Safari on iPhone" not in press(browser, "remove")
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    ("answer", "words"),
    [(410, "no longer gets"), (403, "refused"), (503, "again later"), (HANG, "again later")],
)
def test_a_test_that_fails_says_why(phone, service, monkeypatch, answer, words):
    if answer == HANG:
        monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 0.2)
    service.answers["Cat"] = answer
    assert words in press(phone("Cat"), "test")


def test_nobody_else_can_test_or_remove_it(phone, service):
    phone("Cat")
    for button in ("test", "remove"):
        press(client_for("Dan"), button)
    assert (Device.objects.count(), service.asked) == (1, [])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"endpoint": "https://push.invalid/x"}, "does not send to"),
        ({"endpoint": ""}, "needs JavaScript"),
        ({"p256dh": encoded(b"\4" + b"\1" * 64)}, "keys that cannot be used"),
        ({"p256dh": "short"}, "keys that cannot be used"),
        ({"auth": ""}, "keys that cannot be used"),
    ],
)
def test_an_unfit_subscription_is_refused(service, change, words):
    fields = service.subscribe("Cat").fields | change
    assert words in plain(client_for("Cat").post("/inbox/devices/", fields, follow=True))
    assert not Device.objects.exists()


def test_sending_it_twice_loses_nothing_and_a_new_subscription_replaces_the_old(
    day, phone, service
):
    browser = phone("Cat")
    day.say("Ann", "@Cat")
    browser.post("/inbox/devices/", service.subscribers["Cat"].fields)
    deliver()
    assert service.asked == ["Cat"]
    browser.post("/inbox/devices/", service.subscribe("afresh").fields)
    assert Device.objects.get().endpoint.endswith("/afresh")


def test_there_is_a_cap_which_ended_logins_do_not_fill(phone, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"push": []}
    browsers = [phone("Cat", f"phone-{number}") for number in range(devices.MOST + 1)]
    assert "Remove one" in plain(browsers[-1].said)
    assert Device.objects.count() == devices.MOST
    browsers[0].session.delete()
    assert "Push is on for this device" in plain(phone("Cat").said)


def test_on_a_shared_device_only_the_last_to_turn_it_on_is_told(day, phone, service):
    phone("Cat", "shared")
    day.say("Ann", "@Cat")
    client_for("Dan").post("/inbox/devices/", service.subscribers["shared"].fields)
    day.say("Bob", "@Cat @Dan")
    deliver()
    assert service.texts("shared") == ["Bob mentioned you."]


def test_logging_out_stops_that_device_alone(day, phone, service):
    browser, _ = phone("Cat"), phone("Cat", "tablet")
    day.say("Ann", "@Cat")
    browser.post("/accounts/logout/")
    assert Device.objects.count() == 1
    deliver()
    assert service.asked == ["tablet"]


def test_a_new_password_stops_every_other_device(day, phone, service):
    with_password("Cat")
    browser, _ = phone("Cat"), phone("Cat", "stolen")
    fields = {"oldpassword": OLD, "password1": NEW, "password2": NEW}
    assert browser.post("/accounts/password/change/", fields).status_code == 302
    devices.forget_logged_out()
    day.say("Ann", "@Cat")
    deliver()
    assert service.asked == ["Cat"]


def ban(_):
    person = user("Cat")
    person.is_active = False
    person.save()


ENDINGS = {
    "a ban": ban,
    "deletion": lambda browser: browser.post("/accounts/delete/", {"password": OLD}),
    "a reset": lambda _: with_password("Cat"),
    "expiry": lambda _: Session.objects.update(expire_date=timezone.now() - timedelta(days=1)),
    "another's login": lambda browser: browser.force_login(user("Dan")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_whatever_ends_the_login_ends_its_pushes(day, phone, service, ending):
    with_password("Cat")
    browser = phone("Cat")
    day.say("Ann", "@Cat")
    assert Letter.objects.exclude(device=None).exists()
    ENDINGS[ending](browser)
    deliver()
    assert (service.asked, Device.objects.count()) == ([], 0)


def test_a_site_without_push_does_not_offer_it():
    assert "push" not in plain(client_for("Cat").get("/inbox/settings/")).lower()

"""Confirmations and resets, through the outbox to a real mail server on loopback."""

import re
from datetime import timedelta

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.inbox import outbox, ticks
from mafiasite.accounts.mails import deliver
from mafiasite.accounts.models import AccountMail, User
from mafiasite.backups import tables
from mafiasite.limits.rates import read_limits
from tests.support.cast import Cast, client_for, plain, user
from tests.support.post_office import PostOffice
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

ANN = "ann@example.org"
NEW_PASSWORD = {"password1": "another long night", "password2": "another long night"}


@pytest.fixture(autouse=True)
def office(smtp, settings):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://mafia.example.org"
    settings.EMAIL_BACKEND = "mafiasite.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
    return smtp


@pytest.fixture
def ann(client):
    """Her browser. Her address is confirmed."""
    client.force_login(User.objects.create_user("Ann", ANN, PASSWORD))
    return client


def sign_up(client, name="Ann", email=ANN):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD, "email": email}
    return client.post("/accounts/signup/", data, follow=True)


def log_in(client, password=PASSWORD):
    return client.post("/accounts/login/", {"login": "Ann", "password": password}, follow=True)


def change_email(client, email, password=PASSWORD):
    data = {"time_zone": "UTC", "email": email, "password": password}
    return client.post("/accounts/settings/", data, follow=True)


def ask_for_reset(email=ANN):
    return Client().post("/accounts/password/reset/", {"email": email})


def links_in(mail):
    return re.findall(r"https://mafia\.example\.org(/accounts/\S+)", mail.get_content())


def last_link(office):
    deliver()
    return links_in(office.mails[-1])[0]


def test_a_new_address_gets_only_its_confirmation_until_the_link_is_followed(client, office):
    assert f"follow the link that we are sending to {ANN}" in sign_up(client).text
    game = Cast()
    ask_for_reset()
    link = last_link(office)
    outbox.deliver()
    assert office.subjects("Ann") == ["[Mafiasite] Confirm your email"]
    for page in ("/accounts/settings/", "/inbox/settings/"):
        assert f"{ANN} is not confirmed yet. We sent it a link" in plain(client.get(page))
    assert ANN in client.get(link).text
    assert user("Ann").email == ""
    client.post(link)
    assert client.post(link).status_code == 404
    game.say("Bob", "@Ann")
    outbox.deliver()
    assert office.subjects("Ann")[1:] == ["Bob mentioned you."]
    assert "not confirmed" not in client.get("/accounts/settings/").text


def test_an_address_given_while_the_site_sent_no_mail_is_confirmed_first(client, office, settings):
    settings.MAIL_ENABLED = False
    sign_up(client)
    settings.MAIL_ENABLED = True
    ask_for_reset()
    deliver()
    assert office.mails == []
    assert "Ask for a link" in client.get("/accounts/settings/").text
    client.post("/accounts/email/")
    client.post(last_link(office))
    assert user("Ann").email == ANN


@pytest.mark.parametrize("verify", [False, True])
def test_whoever_gets_a_mistyped_first_address_cannot_take_the_account(office, settings, verify):
    settings.VERIFY_EMAIL = verify
    sign_up(Client(), email="typo@example.org")
    link = last_link(office)
    with_an_account = Client()
    sign_up(with_an_account, "Bob", "bob@example.org")
    for stranger in (Client(), with_an_account):
        assert "you must be logged in to that account" in stranger.post(link).text
    deliver()
    office.empty()
    ask_for_reset("typo@example.org")
    deliver()
    assert (user("Ann").email, office.mails) == ("", [])


@pytest.mark.parametrize("verify", [False, True])
def test_a_link_opened_in_another_browser_is_confirmed_after_a_login(office, settings, verify):
    settings.VERIFY_EMAIL = verify
    sign_up(Client())
    link, phone = last_link(office), Client()
    login = {"login": "Ann", "password": PASSWORD, "next": link}
    assert f"Use {ANN} for" in plain(phone.post("/accounts/login/", login, follow=True))
    phone.post(link)
    assert user("Ann").email == ANN


def test_a_mistyped_change_cannot_lose_the_confirmed_address(ann, office):
    assert f"your mail goes to {ANN}" in change_email(ann, "typo@example.org").text
    link = last_link(office)
    for stranger in (Client(), client_for("Bob")):
        assert "you must be logged in to that account" in stranger.post(link).text
    assert "typo@example.org" in change_email(ann, ANN, password="").text
    assert "will not be used" in ann.post("/accounts/email/", {"give_up": ""}, follow=True).text
    assert ann.post(link).status_code == 404
    assert user("Ann").email == ANN


def test_a_change_needs_the_password_and_retires_the_old_address_and_its_links(ann, office):
    ask_for_reset()
    old_link = last_link(office)
    assert "Enter your current password" in change_email(ann, "new@example.org", "").text
    change_email(ann, "New@example.org")
    ann.post(last_link(office))
    office.empty()
    ask_for_reset()
    ask_for_reset("new@example.org")
    deliver()
    assert [mail["To"] for mail in office.mails] == ["new@example.org"]
    assert "expired" in Client().get(old_link, follow=True).text


def test_with_verification_a_new_account_waits_for_its_link(client, office, settings, time_machine):
    User.objects.create_user("Old Hand", password=PASSWORD)
    settings.VERIFY_EMAIL = True
    old_hand = Client().post("/accounts/login/", {"login": "Old Hand", "password": PASSWORD})
    assert old_hand.url == "/"
    assert "required" in sign_up(client, email="").text
    assert "Check your mail" in sign_up(client, email="typo@example.org").text
    assert client.get("/accounts/settings/").status_code == 302
    assert "Check your mail" in log_in(Client()).text
    stale = last_link(office)
    client.post("/accounts/email/", {"email": "Ann@example.org"})
    assert Client().post(stale).status_code == 404
    assert "Check your mail" in log_in(Client()).text
    late = last_link(office)
    time_machine.move_to(timezone.now() + timedelta(days=4))
    assert Client().post(late).status_code == 404
    client.post("/accounts/email/", {"email": ANN})
    client.post(last_link(office))
    assert log_in(Client()).context["user"].email == ANN


def test_whoever_waits_for_a_link_is_told_why_it_has_not_come(client, office, time_machine, caplog):
    office.shut()
    sign_up(client)
    deliver()
    assert "will keep trying" in client.get("/accounts/settings/").text
    office.open()
    office.refusals[ANN] = f"550 No {ANN} here"
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    deliver()
    assert "refused that address" in client.get("/accounts/settings/").text
    assert "ann@" not in caplog.text
    assert "on its way" in client.post("/accounts/email/", follow=True).text


def test_a_mailed_link_resets_the_password_once(ann, office):
    assert ask_for_reset("ANN@example.org").url == "/accounts/password/reset/done/"
    link = last_link(office)
    assert (office.mails[0]["To"], office.subjects("Ann")) == (
        ANN,
        ["[Mafiasite] Reset your password"],
    )
    assert "“Ann”, follow this link within 3 days" in office.mails[0].get_content()
    browser = Client()
    form = browser.get(link).url
    assert "expired" in Client().post(form, NEW_PASSWORD).text
    assert "Password changed" in browser.post(form, NEW_PASSWORD, follow=True).text
    assert log_in(Client(), NEW_PASSWORD["password1"]).context["user"].is_authenticated
    assert "already used" in browser.post(form, NEW_PASSWORD).text


@pytest.mark.parametrize("key", ["1-x", "zzzzzzzzzzzzz-x", f"{'z' * 40}-x", "1-é-é", "1-%00"])
def test_a_mangled_reset_link_is_explained(ann, key):
    assert "expired" in ann.get(f"/accounts/password/reset/key/{key}/").text


def test_no_reset_link_lies_in_the_database_or_a_log(ann, office, caplog):
    ask_for_reset()
    link = last_link(office)
    with CaptureQueriesContext(connection) as queries:
        assert "Set password" in ann.get(link, follow=True).text
    assert all(query["sql"].startswith("SELECT") for query in queries)
    stored = list(tables.dump(tables.tables_at(tables.applied_migrations())))
    stored += [session.get_decoded() for session in Session.objects.all()]
    assert link.rstrip("/").rpartition("-")[2] not in f"{stored} {caplog.text}"


def test_three_accounts_with_one_address_get_one_mail_a_request(office, settings):
    settings.RATE_LIMITS = read_limits(["mail=2/h"])
    for name in ("Ann", "Bob", "Cat"):
        User.objects.create_user(name, ANN)
    for status in (302, 302, 429):
        assert ask_for_reset().status_code == status
        deliver()
    assert [len(set(links_in(mail))) for mail in office.mails] == [3, 3]


def test_confirmations_to_one_mailbox_are_limited(office, settings):
    settings.RATE_LIMITS = read_limits(["mail=2/h"])
    tries = [sign_up(Client(), f"Ann {n}", f"ann+{n}@example.org").status_code for n in range(3)]
    deliver()
    assert (tries, len(office.mails), User.objects.count()) == ([200, 200, 429], 2, 2)


def test_a_reset_request_does_the_same_work_for_any_address(ann, office):
    def work(email):
        with CaptureQueriesContext(connection) as queries:
            answer = ask_for_reset(email)
        return answer.url, [re.sub("'.*'", "", query["sql"]) for query in queries]

    assert work(ANN) == work("nobody@example.org")
    assert office.mails == []
    deliver()
    assert len(office.mails) == 1
    assert not AccountMail.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_reset_outlasts_an_outage_and_is_sent_once(ann, office, time_machine, caplog):
    office.shut()
    ask_for_reset()
    ask_for_reset()
    ticks.tick().join()
    assert "Connection refused" in caplog.text
    office.open()
    assert ticks.tick() is None
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    ticks.tick().join()
    assert ticks.tick() is None
    assert len(office.mails) == 1


class LockedOffice(PostOffice):
    def open(self):
        def check(server, session, envelope, mechanism, given):
            return AuthResult(success=given.password == "пароль é".encode(), handled=False)

        lock = {"authenticator": check, "auth_require_tls": False}
        self._controller = Controller(self, hostname="127.0.0.1", port=self.port, **lock)
        self._controller.start()


def test_the_mail_servers_password_need_not_be_ascii(ann, settings, request, time_machine, caplog):
    office = LockedOffice()
    office.open()
    request.addfinalizer(office.shut)
    settings.EMAIL_PORT, settings.EMAIL_HOST_USER = office.port, "site"
    settings.EMAIL_HOST_PASSWORD = "wröng"
    ask_for_reset()
    deliver()
    assert "SMTPAuthenticationError 535" in caplog.text
    settings.EMAIL_HOST_PASSWORD = "пароль é"
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    deliver()
    assert len(office.to("Ann")) == 1


def test_a_test_mail_says_whether_it_went(settings, office, capsys):
    office.shut()
    with pytest.raises(CommandError, match=f"127.0.0.1:{office.port}: .*Connection refused"):
        call_command("sendtestemail", ANN)
    office.open()
    call_command("sendtestemail", ANN)
    assert capsys.readouterr().out == f"Sent from mafiasite@localhost to {ANN}.\n"
    assert len(office.to("Ann")) == 1
    settings.MAIL_ENABLED = False
    with pytest.raises(CommandError, match="EMAIL_URL is not set"):
        call_command("sendtestemail", ANN)

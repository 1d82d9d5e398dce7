"""Strangers cannot lock out a browser that has logged in before, and guessing stays limited."""

from copy import deepcopy

import pytest
from django.test import Client

from mafiasite.accounts import known_browsers, links
from mafiasite.accounts.models import User
from mafiasite.limits.rates import read_limits
from tests.support.site import PASSWORD

NEW_PASSWORD = "another long night"


@pytest.fixture(autouse=True)
def ann(db, settings):
    """Every browser here shares one address, as behind a proxy."""
    settings.MAIL_ENABLED = True
    tight = ["wrong_password=2/h", "wrong_password_name=2/h", "wrong_password_address=2/h"]
    settings.RATE_LIMITS = read_limits([*tight, "login=8/h", "reset=2/h", "mail=2/h"])
    return User.objects.create_user("Ann", "ann@example.org", PASSWORD, is_staff=True)


def log_in(browser, password=PASSWORD, name="Ann", path="/accounts/login/"):
    return browser.post(path, {"login": name, "password": password}).status_code


def known(name="Ann", browser=None):
    browser = browser or Client()
    assert log_in(browser, name=name) == 302
    browser.post("/accounts/logout/")
    return browser


def strangers_use_up_every_try():
    for _ in range(9):
        log_in(Client(), "wrong")
    assert log_in(Client()) == 429


def test_a_known_browser_logs_in_whatever_strangers_have_tried():
    phone = known()
    strangers_use_up_every_try()
    assert log_in(phone, "a slip") == 200
    assert log_in(phone, path=phone.get("/admin/login/").url) == 302
    assert phone.get("/admin/").status_code == 200


def test_a_known_browsers_guesses_are_limited_and_cost_no_other_browser():
    phone, library = known(), known()
    assert [log_in(library, "wrong") for _ in range(12)] == [200] * 2 + [429] * 10
    assert log_in(phone) == 302


def test_a_browser_is_known_to_each_account_that_it_has_opened_and_no_other():
    User.objects.create_user("Bob", password=PASSWORD)
    bobs, shared = known("Bob"), known("Bob", known("Ann"))
    forged = Client()
    forged.cookies[known_browsers.COOKIE] = "1.a.b|2.a.b"
    strangers_use_up_every_try()
    assert [log_in(bobs), log_in(forged), log_in(shared)] == [429, 429, 302]


def test_cookies_collected_under_an_old_password_share_one_count(ann):
    collected = [known() for _ in range(3)]
    ann.set_password(NEW_PASSWORD)
    ann.save()
    strangers_use_up_every_try()
    assert log_in(deepcopy(collected[0]), NEW_PASSWORD) == 302
    assert [log_in(browser, "wrong") for browser in collected] == [200, 200, 429]


def test_a_known_browser_can_ask_for_a_reset_whatever_strangers_have_asked():
    def ask(browser, email="ann@example.org"):
        return browser.post("/accounts/password/reset/", {"email": email}).status_code

    phone = known()
    assert [ask(Client()) for _ in range(3)] == [302, 302, 429]
    assert ask(phone, "bob@example.org") == 429
    assert [ask(phone) for _ in range(3)] == [302, 302, 429]


def test_a_reset_link_lets_a_new_browser_past_the_strangers(ann, client):
    form = client.get(links.reset_link(ann)).url
    for _ in range(3):
        Client().post("/accounts/password/reset/", {"email": "ann@example.org"})
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    strangers_use_up_every_try()
    assert log_in(client, NEW_PASSWORD) == 302


def test_staff_cannot_try_passwords_at_the_admins_own_form(ann, client):
    User.objects.create_superuser("Root", password=PASSWORD)
    client.force_login(ann)
    page = client.post("/admin/login/", {"username": "Root", "password": PASSWORD}, follow=True)
    assert page.context["user"] == ann


@pytest.mark.parametrize("name", ["Ann\0", "Ann" * 9999], ids=["nul", "long"])
def test_a_name_that_nobody_could_have_is_refused_like_any_other(name):
    assert log_in(Client(), name=name) == 200

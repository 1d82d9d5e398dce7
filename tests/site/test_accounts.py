import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client

from mafiasite.accounts.adapter import AccountAdapter
from mafiasite.accounts.models import User
from tests.support.site import PASSWORD

pytestmark = pytest.mark.django_db

NEW_PASSWORD = "another long night"


def sign_up(name, client=None, **fields):
    data = {"username": name, "password1": PASSWORD, "password2": PASSWORD, **fields}
    return (client or Client()).post("/accounts/signup/", data)


def can_log_in(name, password=PASSWORD):
    response = Client().post("/accounts/login/", {"login": name, "password": password})
    return response.status_code == 302


def follow_reset_link(link):
    client = Client()
    response = client.get(re.search(r"/accounts/\S+", link)[0], follow=True)
    if response.redirect_chain:
        data = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        response = client.post(response.redirect_chain[-1][0], data, follow=True)
    return response.text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoë O'Neil-Smith", "Zoë O'Neil-Smith"),
        ("  Mr.   Pink ", "Mr. Pink"),
        ("Rene\u0301e", "Renée"),
        ("Ｂｏｂ", "Bob"),
        ("अनिल", "अनिल"),
    ],
)
def test_a_name_keeps_its_accents_and_loses_odd_spacing(typed, shown):
    assert sign_up(typed).status_code == 302
    assert User.objects.get().username == shown


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Ann\u200b", "invisible"),
        ("Ann\u202e", "invisible"),
        ("Ann\u3164", "invisible"),
        ("Ann\x07", "invisible"),
        ("<b>", "cannot contain"),
        ("...", "letter or digit"),
        ("x" * 33, "at most 32"),
        ("ﬃ" * 11, "at most 32"),
        ("Nobody", "no elimination"),
        ("No one", "no elimination"),
        ("H\N{CYRILLIC SMALL LETTER O}sty", "mixes alphabets"),
    ],
)
def test_a_bad_name_is_explained_and_the_form_keeps_what_was_typed(name, reason):
    page = sign_up(name, email="ann@example.org").text
    assert reason in page
    assert 'value="ann@example.org"' in page
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ann", "ANN"), ("Élodie", "éLODIE"), ("Straße", "STRASSE"), ("O'Neil", "o’neil")],
)
def test_names_that_differ_only_in_case_are_one(first, second):
    sign_up(first)
    assert "already has that name" in sign_up(second).text
    assert can_log_in(second)
    with pytest.raises(IntegrityError):
        User.objects.create(username=second)


@pytest.mark.django_db(transaction=True)
def test_losing_a_race_for_a_name_is_explained(monkeypatch):
    sign_up("Ann")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name: name)
    assert "already has that name" in sign_up("ANN").text


def test_a_club_can_register_and_log_in_from_one_address():
    names = [f"Player {number}" for number in range(35)]
    assert [sign_up(name).status_code for name in names] == [302] * 35
    assert all(can_log_in(name) for name in names)


def test_wrong_passwords_count_against_every_spelling_of_a_name():
    sign_up("Mr Pink")
    for spaces in range(1, 6):
        assert not can_log_in(f"Mr{' ' * spaces}Pink", "wrong")
    assert not can_log_in("Mr Pink")


def test_pages_use_the_time_zone_from_sign_up_until_it_is_changed(client):
    sign_up("Ann", client, time_zone="Asia/Tokyo")
    assert " JST." in client.get("/accounts/settings/").text
    page = client.post("/accounts/settings/", {"time_zone": "Africa/Nairobi"}, follow=True)
    assert " EAT." in page.text
    page = client.post("/accounts/settings/", {"time_zone": "Mars/Olympus"})
    assert "Select a valid choice" in page.text


def test_a_password_can_be_changed(client):
    sign_up("Ann", client)
    data = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post("/accounts/password/change/", data).url == "/accounts/settings/"
    assert can_log_in("Ann", NEW_PASSWORD)


def test_without_mail_the_reset_page_points_to_the_operator(client, mailoutbox):
    sign_up("Ann", email="ann@example.org")
    page = client.post("/accounts/password/reset/", {"email": "ann@example.org"})
    assert "Ask the operator" in page.text
    assert mailoutbox == []


def test_the_operators_reset_link_works_once():
    sign_up("Zoë Ash")
    link = StringIO()
    call_command("resetlink", "ZOË", "ash", stdout=link)
    assert "Password changed" in follow_reset_link(link.getvalue())
    assert can_log_in("Zoë Ash", NEW_PASSWORD)
    assert "already used" in follow_reset_link(link.getvalue())
    with pytest.raises(CommandError, match="Nobody is called"):
        call_command("resetlink", "Zed")

"""Nobody can make an account that could pass for another's, or for the site."""

import disarm
import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError, transaction
from django.test import Client

from mafiasite.accounts.adapter import AccountAdapter
from mafiasite.accounts.models import User
from mafiasite.accounts.names import look_alike, validate_name

pytestmark = pytest.mark.django_db

TWINS = [
    ("Ace", "Асе"),
    ("Ilona", "llona"),
    ("Ilona", "1lona"),
    ("Bob", "B0b"),
    ("KATE", "ΚΑΤΕ"),
    ("Bernie", "Bemie"),
    ("Poë", "Роё"),
    ("Ştefan", "Ștefan"),
    ("ГОРА", "ΓΟΡΑ"),
    ("كريم", "کریم"),
    ("タロ", "夕口"),
    ("O'Hara", "OʼHara"),
]


def sign_up(name):
    password = "correct horse battery"
    data = {"username": name, "password1": password, "password2": password}
    return Client().post("/accounts/signup/", data)


@pytest.mark.parametrize(("first", "second"), TWINS)
def test_a_name_that_looks_like_anothers_cannot_register(first, second):
    assert sign_up(first).status_code == 302
    assert "looks too much like" in sign_up(second).text
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [("Kai", "Kal"), ("Zoe", "Zoë"), ("Иван", "Ivan"), ("Маша", "Саша"), ("Player 1", "Player 2")],
)
def test_names_that_the_eye_tells_apart_are_different(one, other):
    assert not look_alike(one, other)


def test_a_name_in_another_case_looks_alike():
    assert look_alike("Ilona", "ilona")


@pytest.mark.parametrize(
    "name",
    ["Host", "hOsT", "H0st", "Ноѕт", "The  Host", "MAFIASITE", "Unvote", "N0body", "Someone"],
)
def test_the_sites_own_words_are_reserved(name):
    with pytest.raises(ValidationError, match="site’s own words"):
        validate_name(name)


def test_losing_a_race_to_a_look_alike_is_explained(monkeypatch, transactional_db):
    sign_up("Ilona")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name: name)
    assert "looks too much like" in sign_up("llona").text


def test_createsuperuser_refuses_a_look_alike():
    User.objects.create_user("Ilona")
    with pytest.raises(CommandError, match="looks too much like"):
        call_command("createsuperuser", username="llona", email="a@example.org", interactive=False)


def test_the_database_refuses_a_rename_to_a_look_alike():
    User.objects.create_user("Ilona")
    bob = User.objects.create_user("Bob")
    User.objects.filter(pk=bob.pk).update(twin=2)
    bob.refresh_from_db()
    bob.username = "llona"
    with pytest.raises(IntegrityError), transaction.atomic():
        bob.save(update_fields=["username"])


def test_a_deleted_accounts_look_is_retired_with_its_name():
    User.objects.create_user("Ilona").delete()
    assert "belonged to someone else" in sign_up("llona").text
    assert "belonged to someone else" in sign_up("ilona").text


def test_stored_looks_were_made_by_this_version_of_the_tables():
    """When this fails, add a migration that works out `username_look` and `twin` afresh."""
    assert (disarm.KEY_SCHEMA_VERSION, disarm.CONFUSABLES_VERSION) == (10, "17.0.0")

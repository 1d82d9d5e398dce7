"""Accounts as the first release stored them, brought up to date."""

import hashlib
import json
from pathlib import Path

import pytest
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from mafiasite.accounts import mails
from mafiasite.accounts.models import User
from mafiasite.backups import restoring, tables
from mafiasite.backups.archive import TableStart
from tests.support.site import PASSWORD

pytestmark = pytest.mark.thorough

SAVE = json.loads((Path(__file__).parents[1] / "faults/saves/release-1.json").read_text())
NAMES = ["Ilona", "llona", "1lona", "Host"]


@pytest.fixture(scope="module", autouse=True)
def _upgraded_site(django_db_blocker, tmp_path_factory):
    path = tmp_path_factory.mktemp("old") / "site.sqlite3"
    with django_db_blocker.unblock(), restoring._scratch_database(path):
        executor = MigrationExecutor(connection)
        executor.migrate(list(dict(SAVE["migrations"]).items()))
        with transaction.atomic():
            tables.replace(tables.tables_at(tables.applied_migrations()), saved_lines())
        old = MigrationExecutor(connection).migrate([("accounts", "0002_moderation")]).apps
        for name in NAMES:
            old.get_model("accounts", "User").objects.create(
                username=name,
                username_key=name.casefold(),
                email=f"{name.lower()}@example.org",
                password=make_password(PASSWORD),
            )
        posts = old.get_model("games", "Post").objects
        posts.filter(pk=posts.filter(kind="player").first().pk).update(author=None, name="Ivo")
        digest = hashlib.sha256(b"ivo").hexdigest()
        old.get_model("accounts", "RetiredName").objects.create(digest=digest)
        call_command("migrate", verbosity=0)
        yield
    ContentType.objects.clear_cache()


def saved_lines():
    for table, (columns, *rows) in SAVE["tables"].items():
        yield TableStart(table=table, columns=columns)
        yield from rows


def test_twins_keep_their_logins_and_are_told_apart():
    for name, shown in zip(NAMES, ["Ilona", "llona [2]", "1lona [3]", "Host [2]"], strict=True):
        browser = Client()
        assert browser.post("/accounts/login/", {"login": name, "password": PASSWORD}).url == "/"
        assert f"<strong>{shown}</strong>" in browser.get("/accounts/settings/").text
        assert f"<h1>{shown}</h1>" in browser.get(f"/people/{name}/").text
        assert User.objects.named(shown).get().username == name


def test_no_new_twin_can_join_the_old_or_the_deleted():
    assert "looks too much like" in User.objects.why_taken("Il0na")
    assert "belonged to someone else" in User.objects.why_taken("lvo")


def test_a_stored_address_keeps_getting_mail(settings, mailoutbox):
    settings.MAIL_ENABLED = True
    Client().post("/accounts/password/reset/", {"email": "ilona@example.org"})
    mails.deliver()
    assert [mail.to for mail in mailoutbox] == [["ilona@example.org"]]

"""Headers, the checks at start, /healthz, and the page that lists every setting."""

import re
import runpy
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError
from django.test import Client
from django.utils import timezone

from games.core.deadlines import sweep
from games.models import Deadline, Game, Heartbeat
from games.play.clock import clock
from mafiasite.checks import PREFIX, VARIABLES, configuration
from mafiasite.limits.rates import LIMITS
from tests.support.cast import client_for
from tests.support.site import CHECKOUT

HTTPS = "https://mafia.example.org"


def test_every_reply_has_a_strict_policy_and_may_not_be_kept(day):
    ann = client_for("Ann")
    paths = ("/", "/rules/", "/table/", "/inbox/", "/accounts/settings/", "/admin/", "/nowhere/")
    replies = [ann.get(path) for path in (*paths, day.url, f"{day.url}role/", "/people/Ann/")]
    replies += [Client(enforce_csrf_checks=True).post("/"), ann.get("/", headers={"host": "x"})]
    for reply in replies:
        assert "default-src 'none'" in reply["Content-Security-Policy"]
        assert not re.search(r"unsafe|\*|data:", reply["Content-Security-Policy"])
        assert {"no-store", "private"} <= set(reply["Cache-Control"].split(", "))


def test_an_https_site_redirects_plain_http_and_never_loops(db, settings):
    settings.SECURE_SSL_REDIRECT, settings.SECURE_HSTS_SECONDS = True, 60
    settings.SECURE_PROXY_SSL_HEADER = ("PUBLIC_SCHEME", "https")
    plain = {"X-Forwarded-Proto": "http"}
    assert Client().get("/rules/", headers=plain).url == "https://testserver/rules/"
    assert Client().get("/healthz", headers=plain).status_code == 200
    assert Client().get("/accounts/login/")["Strict-Transport-Security"] == "max-age=60"


@pytest.mark.parametrize(
    ("changes", "found"),
    [
        ({"SITE_URL": "http://192.168.1.20:8000", "TRUSTED_PROXIES": ["10.0.0.0/8"]}, []),
        ({"VERIFY_EMAIL": True}, ["E002"]),
        ({"DEBUG": True, "SITE_URL": HTTPS}, ["E003"]),
        ({"TRUSTED_PROXIES": ["nginx", "*", "0.0.0.0/0"]}, ["W002", "W003", "W003"]),
        ({"MAIL_ENABLED": True, "SITE_URL": HTTPS}, ["W004"]),
        ({"SECRET_KEY": "hunter2"}, ["W006"]),
        ({"SITE_URL": "http://mafia.example.org"}, ["W007"]),
        ({"MAIL_ENABLED": True, "SITE_URL": HTTPS, "DEFAULT_FROM_EMAIL": "nobody"}, ["W004"]),
        ({"ALLOWED_HOSTS": [HTTPS, "example.org:8000", ".example.org", "[::1]"]}, ["W009"] * 2),
    ],
)
def test_a_bad_configuration_is_explained_with_a_hint(settings, changes, found):
    for name, value in changes.items():
        setattr(settings, name, value)
    assert [problem.id[-4:] for problem in configuration() if problem.hint] == found


def test_a_variable_that_would_be_ignored_is_pointed_out(monkeypatch):
    monkeypatch.setenv("MAFIASITE_REGISTRATON", "closed")
    monkeypatch.setenv("MAFIASITE_SECRET_KEY", "$" + "x" * 50)
    misspelt, key = configuration()
    assert misspelt.hint == "Did you mean MAFIASITE_REGISTRATION?"
    assert "begins with $" in key.msg


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("EMAIL_URL", "mail.example.org"),
        ("EMAIL_URL", "smtp://me:hunter#2@127.0.0.1"),
        ("DATABASE_URL", "postgres://me:hunter/2@127.0.0.1:port/mafia"),
        ("REDIS_URL", "redis://:hunter#2@127.0.0.1/0"),
        ("DATABASE_URL", "postgres://me:12/hunter@127.0.0.1/mafia"),
        ("DATABASE_URL", "postgres://me:/hunter@127.0.0.1/mafia"),
        ("DATABASE_URL", "postgres://me:a@b/hunter@127.0.0.1/mafia"),
        ("DATABASE_URL", "postgres://me:12?a=hunter@127.0.0.1/mafia"),
        ("EMAIL_URL", "smtp://me:25/hunter@127.0.0.1"),
        ("EMAIL_URL", "smtp://me:25?hunter@127.0.0.1"),
        ("EMAIL_URL", "smtp://me:25#hunter@127.0.0.1"),
        ("REDIS_URL", "redis://:/hunter@127.0.0.1/0"),
        ("REDIS_URL", "redis://:hunter@127.0.0.1/mafia"),
    ],
)
def test_a_malformed_url_is_named_without_its_password(monkeypatch, tmp_path, name, url):
    monkeypatch.setenv("MAFIASITE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv(name, url)
    with pytest.raises(ImproperlyConfigured, match=f"{name} must look like") as refusal:
        runpy.run_path(str(CHECKOUT / "mafiasite/settings.py"))
    assert "hunter" not in str(refusal.value)


def test_health_shows_a_late_phase_only_if_its_clock_is_public_and_running(day, client):
    def overdue():
        return client.get("/healthz").json()["oldest_overdue_phase"]

    ago = timezone.now() - timedelta(minutes=2)
    assert client.get("/healthz").json()["last_sweep"] is None
    sweep()
    Deadline.objects.create(game=day.game, clock="grace", due_at=ago)
    assert (overdue(), client.get("/healthz?strict").status_code) == (None, 200)
    Deadline.objects.filter(clock="grace").delete()
    clock.pause(day.move("Gwen"))
    Deadline.objects.update(due_at=ago)
    assert overdue() is None
    Game.objects.update(paused_at=None, unlisted=True)
    assert overdue() is None
    Game.objects.update(unlisted=False)
    assert overdue()["seconds_ago"] >= 120
    assert (client.get("/healthz").status_code, client.get("/healthz?strict").status_code) == (
        200,
        503,
    )
    Deadline.objects.all().delete()
    Heartbeat.objects.update(swept_at=ago)
    report = client.get("/healthz").json()
    assert (report["deadlines"], report["last_sweep"]["by"]) == ("late", "web")


def test_health_answers_when_the_database_does_not(client, monkeypatch):
    def fail():
        raise OperationalError

    monkeypatch.setattr(Heartbeat.objects, "first", fail)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "down")


def test_the_self_hosting_page_names_every_setting_and_limit():
    page = (CHECKOUT / "docs/self-hosting.md").read_text()
    code = "".join(
        path.read_text()
        for name in ("mafiasite", "games")
        for path in CHECKOUT.glob(f"{name}/**/*.py")
    )
    readers = r"(?:env\.\w+|environ\.get|getenv|listed|whole_number|one_of|switch)"
    names = set(re.findall(rf'{readers}\(\s*"([A-Z_]+)"', code))
    names |= set(re.findall(r"\$\{([A-Z_]+)", (CHECKOUT / "docker-compose.yml").read_text()))
    assert {"DATABASE_URL", "MAFIASITE_HSTS_DAYS", "PORT"} <= names
    assert {name for name in names if name.startswith(PREFIX)} == {PREFIX + v for v in VARIABLES}
    assert [name for name in names if not re.search(rf"`\$?{name}`", page)] == []
    rows = re.findall(r"^\| `(\w+)` \|.*\| `(\d+/[^`]+)` \|$", page, re.MULTILINE)
    assert dict(rows) == {name: limit.rates for name, limit in LIMITS.items()}

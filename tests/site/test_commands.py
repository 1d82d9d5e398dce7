"""The `mafiasite` command, run as an operator runs it."""

import gzip
import json
import re
import stat
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import pytest
from django.core.management import CommandError, call_command, get_commands
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from mafiasite import cli
from mafiasite.datadir import kept_secret_key
from tests.support.programs import free_port
from tests.support.site import Site
from tests.support.visitor import Visitor

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, MAFIASITE_RATE_LIMITS="login=2/h").serving() as site:
        yield site


def test_serve_prints_its_address_and_makes_no_admin(site):
    assert site.url in site.log_text()
    assert f"{site.url}/first-admin/#" in site.log_text()
    assert site.sql("SELECT count(*) FROM accounts_user WHERE is_staff = %s", [True]) == [(0,)]
    assert site.sql("PRAGMA journal_mode") == [("wal",)]


def test_the_stylesheet_is_versioned_compressed_and_cached(site):
    page = site.get("/accounts/login/").read().decode()
    path = re.search(r"/static/site\.\w{12}\.css", page)[0]
    response = site.get(path, **{"Accept-Encoding": "gzip"})
    assert "immutable" in response.headers["Cache-Control"]
    assert b"--accent" in gzip.decompress(response.read())


def test_a_reset_link_points_to_where_the_site_is_served(site):
    site.manage("shell", "-c", "User.objects.create_user('Ann')")
    assert site.manage("resetlink", "ann").startswith(f"{site.url}/accounts/")


def test_a_busy_port_is_explained(site):
    assert "Choose another --port" in site.run("serve", "--port", str(site.port)).stderr


def test_a_second_web_process_without_redis_is_explained(site):
    assert "set REDIS_URL" in site.run("serve", "--port", str(free_port())).stderr


@pytest.mark.django_db
def test_serve_refuses_a_database_that_a_newer_release_has_upgraded():
    MigrationRecorder(connection).record_applied("games", "9999_later")
    with pytest.raises(CommandError, match=r"A newer Mafiasite.*games\.9999_later"):
        call_command("serve", port=0)


def test_with_no_proxy_configured_a_forwarded_address_is_ignored(site):
    claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(3))
    replies = [Visitor(site).post("/accounts/login/", claim, login="Ann") for claim in claims]
    assert [reply.status for reply in replies] == [200, 200, 429]


def test_a_body_past_the_limit_is_refused_whether_or_not_it_gives_its_length(site):
    visitor = Visitor(site)
    unsent = visitor.send("POST", "/accounts/login/", **{"Content-Length": str(10**12)})
    chunked = visitor.send("POST", "/accounts/login/", (b"x" * 2**16 for _ in range(40)))
    assert (unsent.status, chunked.status) == (413, 413)
    assert "up to 2.0\xa0MB" in chunked.text
    assert "ERROR" not in site.log_text()


def test_the_secret_key_is_private_and_made_once(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(kept_secret_key, [tmp_path] * 8))
    assert keys == {kept_secret_key(tmp_path)}
    assert len(keys.pop()) >= 50
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        ({}, "Run `mafiasite migrate` first"),
        ({"MAFIASITE_URL": "mafia.example.org"}, "MAFIASITE_URL must look like"),
        ({"WEB_CONCURRENCY": "4"}, "Run one web process, or set REDIS_URL"),
        ({"DATABASE_URL": "nonsense"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://127.0.0.1:{port}/x"}, "cannot reach the database"),
    ],
)
def test_a_set_up_mistake_gets_advice_and_no_traceback(tmp_path, environment, advice):
    environment = {name: value.format(port=free_port()) for name, value in environment.items()}
    result = Site(tmp_path, **environment).run("resetlink", "Ann")
    assert result.returncode == 1
    assert advice in result.stderr
    assert "Traceback" not in result.stderr


def test_an_https_address_turns_on_secure_cookies(tmp_path):
    printed = Site(tmp_path, MAFIASITE_URL="https://Mafia.example.org/").manage("diffsettings")
    assert "SESSION_COOKIE_SECURE = True" in printed
    assert "CSRF_TRUSTED_ORIGINS = ['https://mafia.example.org']" in printed
    assert "'mafia.example.org']" in printed
    assert "TRUSTED_PROXIES = ['127.0.0.1', '::1']" in printed


def test_production_settings_pass_the_deployment_checks(tmp_path):
    site = Site(tmp_path, MAFIASITE_URL="https://mafia.example.org")
    printed = site.manage("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues (2 silenced)" in printed  # Both ask HSTS to speak for other hosts.


@pytest.mark.before_release
def test_the_full_stack_starts_healthy(tmp_path, postgres, redis_url):
    with Site(
        tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis_url
    ).serving() as site:
        health = json.load(site.get("/healthz"))
        assert (health["database"], health["redis"]) == ("ok", "ok")
        assert site.sql("SELECT count(*) FROM accounts_user") == [(0,)]
        assert "'pool'" not in site.manage("diffsettings")


def test_the_bare_command_lists_an_operators_commands_and_knows_its_version(monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr("sys.argv", ["mafiasite", *words])
        cli.main()
        return capsys.readouterr().out

    listed = {line.split()[0] for line in run().splitlines() if line.startswith("  ")}
    assert {"serve", "backup", "restore"} <= listed <= set(get_commands())
    assert run("--help") == run()
    assert run("--version").startswith(f"Mafiasite {version('mafiasite')}, on Django 5.")

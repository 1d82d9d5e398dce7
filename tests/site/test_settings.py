"""What the settings make of an operator's environment and data folder."""

import runpy
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from mafiasite.address import container_gateway
from mafiasite.key_changes import note_key
from tests.support.site import CHECKOUT, Site

HTTPS = "https://mafia.example.org"
ROUTES = """\
Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask\tMTU\tWindow\tIRTT
eth0\t00000000\t010012AC\t0003\t0\t0\t0\t00000000\t0\t0\t0
eth0\t000012AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0
"""


@pytest.fixture
def read(monkeypatch, tmp_path):
    def settings_with(**environment):
        with monkeypatch.context() as patch:
            for name, value in {"MAFIASITE_DATA_DIR": str(tmp_path), **environment}.items():
                patch.setenv(name, value)
            return runpy.run_path(str(CHECKOUT / "mafiasite/settings.py"))

    return settings_with


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    ("environment", "header"),
    [
        ({}, "max-age=2592000"),
        ({"MAFIASITE_HSTS_DAYS": "0"}, "max-age=0"),
        ({"MAFIASITE_HSTS_SCOPE": "subdomains"}, "max-age=2592000; includeSubDomains"),
        (
            {"MAFIASITE_HSTS_SCOPE": "preload", "MAFIASITE_HSTS_DAYS": "365"},
            "max-age=31536000; includeSubDomains; preload",
        ),
        ({"MAFIASITE_URL": "http://192.168.1.20"}, None),
    ],
)
def test_hsts_claims_only_this_host_unless_told_more(db, read, settings, environment, header):
    for name, value in read(**{"MAFIASITE_URL": HTTPS, **environment}).items():
        if name.startswith("SECURE_"):
            setattr(settings, name, value)
    assert Client().get("/rules/").get("Strict-Transport-Security") == header


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        ("Mäfia.example", "xn--mfia-loa.example"),
        ("мафия.рф", "xn--80aqk7a6c.xn--p1ai"),
        ("straße.example", "xn--strae-oqa.example"),
    ],
)
def test_a_host_that_is_not_ascii_is_spelt_as_browsers_send_it(read, typed, host):
    found = read(MAFIASITE_URL=f"https://{typed}/", MAFIASITE_ALLOWED_HOSTS=f"www.{typed}")
    assert found["CSRF_TRUSTED_ORIGINS"] == [found["SITE_URL"]] == [f"https://{host}"]
    assert {host, f"www.{host}"} <= set(found["ALLOWED_HOSTS"])


@pytest.mark.parametrize("host", ["mafia example.org", "my_site.example", "mä fia.example"])
def test_a_host_that_no_request_could_match_is_refused(read, host):
    with pytest.raises(ImproperlyConfigured, match="MAFIASITE_URL must look like"):
        read(MAFIASITE_URL=f"https://{host}")


def test_an_encoded_password_and_an_at_sign_in_an_option_are_read(read):
    url = "postgres://me:12%2F3@4@db.example/mafia?application_name=me@here"
    database = read(DATABASE_URL=url)["DATABASES"]["default"]
    assert (database["PASSWORD"], database["HOST"]) == ("12/3@4", "db.example")


def test_under_compose_a_proxy_on_the_same_machine_is_believed(read, monkeypatch, tmp_path):
    (routes := tmp_path / "routes").write_text(ROUTES)
    monkeypatch.setattr("mafiasite.address.container_gateway", lambda: container_gateway(routes))
    assert 'MAFIASITE_COMPOSE: "true"' in (CHECKOUT / "docker-compose.yml").read_text()
    assert "172.18.0.1" in read(MAFIASITE_COMPOSE="true", MAFIASITE_URL=HTTPS)["TRUSTED_PROXIES"]
    assert "172.18.0.1" not in read(MAFIASITE_URL=HTTPS)["TRUSTED_PROXIES"]
    # With no proxy, a visitor could otherwise name their own address.
    assert read(MAFIASITE_COMPOSE="true")["TRUSTED_PROXIES"] == []


def test_the_database_is_private_in_a_folder_that_is_not(read, tmp_path):
    tmp_path.chmod(0o755)
    with closing(sqlite3.connect(read()["DATABASES"]["default"]["NAME"])) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE roles (role)")
        files = list(tmp_path.glob("mafiasite.sqlite3*"))
        assert [mode(file) for file in files] == [0o600] * 3
        for file in files:
            file.chmod(0o644)
        read()
        assert [mode(file) for file in files] == [0o600] * 3


@pytest.mark.thorough
def test_a_backup_sent_to_a_file_by_the_shell_is_private(tmp_path):
    site, file = Site(tmp_path).migrated(), tmp_path / "site.backup.gz"
    with file.open("wb") as out:
        file.chmod(0o644)
        command = [sys.executable, "-m", "mafiasite", "backup", "-"]
        subprocess.run(command, env=site.env, stdout=out, check=True)
    assert (mode(file), file.read_bytes()[:2]) == (0o600, b"\x1f\x8b")


def test_an_emptied_key_file_is_explained(read, tmp_path):
    (tmp_path / "secret_key").write_text("\n")
    with pytest.raises(ImproperlyConfigured, match="secret_key is empty"):
        read()


def test_the_operator_is_told_once_when_the_secret_key_is_a_new_one(db, settings):
    old = settings.SECRET_KEY
    assert [note_key(), note_key()] == [None, None]
    settings.SECRET_KEY = "made afresh"
    assert "secret key was lost or changed" in note_key()
    assert note_key() is None
    settings.SECRET_KEY = old
    assert note_key() is None

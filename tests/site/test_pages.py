from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import Client
from django.views.defaults import server_error
from psycopg_pool import PoolTimeout

from tests.support.programs import free_port

pytestmark = pytest.mark.django_db


def test_tests_run_on_the_database_that_was_asked_for(pytestconfig):
    assert connection.vendor == ("postgresql" if pytestconfig.getoption("postgres") else "sqlite")


def test_health_is_reported_as_json(client):
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (200, "ok")


def test_health_fails_when_redis_is_down(client, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    response = client.get("/healthz")
    assert (response.status_code, response.json()["redis"]) == (503, "down")


def test_errors_have_pages_of_our_own(client, rf):
    assert "Nobody here saw anything" in client.get("/no/such/page/").text
    assert "could not read that" in client.get("/healthz", headers={"host": "other.example"}).text
    assert "gone stale" in Client(enforce_csrf_checks=True).post("/accounts/login/").text
    assert "Something went wrong" in server_error(rf.get("/")).text


@pytest.mark.parametrize(("characters", "status"), [(100_000, 200), (200_000, 400)])
def test_the_longest_post_fits_in_a_request(client, characters, status):
    body = urlencode({"text": "🔪" * characters})
    response = client.post("/accounts/login/", body, "application/x-www-form-urlencoded")
    assert response.status_code == status


class EmptyPool:
    """Each wait fails, and after `turns` of them the database is found to be away, or back."""

    closed, timeout = False, 3600

    def __init__(self, turns, back):
        self.turns, self.back, self.waits, self.returned = turns, back, [], []
        self.putconn = self.returned.append

    def getconn(self, timeout):
        self.waits.append(timeout)
        if len(self.waits) == self.turns:
            if self.back:
                return "a connection"
            self.timeout = 0
        raise PoolTimeout


@pytest.mark.parametrize(("back", "status"), [(False, 503), (True, 200)])
def test_health_waits_for_a_busy_pool_but_not_for_a_lost_one(client, monkeypatch, back, status):
    pool = EmptyPool(3, back)
    monkeypatch.setattr("mafiasite.pool.connection", SimpleNamespace(pool=pool))
    assert client.get("/healthz").status_code == status
    assert (pool.waits, pool.returned) == ([1, 1, 1], ["a connection"] * back)

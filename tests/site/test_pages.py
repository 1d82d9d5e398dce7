from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import Client
from django.views.defaults import server_error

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

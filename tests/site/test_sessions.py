"""A session lasts for as long as it is used."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from mafiasite.accounts import known_browsers
from mafiasite.accounts.sessions import keep_sessions
from tests.support.cast import client_for

pytestmark = pytest.mark.django_db

PAGE = "/accounts/settings/"


@pytest.fixture
def wait(time_machine):
    return lambda days: time_machine.move_to(timezone.now() + timedelta(days=days))


def test_a_reader_stays_logged_in_and_an_idle_session_is_cleared(wait):
    reader, idler = client_for("Ann"), client_for("Bob")
    for _ in range(3):
        wait(80)
        page = reader.get(PAGE)
        assert page.status_code == 200
        assert page.cookies["sessionid"]["max-age"] == 90 * 24 * 60 * 60
        keep_sessions()
    assert Session.objects.get().pk == reader.cookies["sessionid"].value
    assert idler.get(PAGE).status_code == 302
    wait(91)
    assert reader.get(PAGE).status_code == 302


def test_the_page_that_renews_a_session_writes_nothing_and_comes_once_a_day(wait):
    reader = client_for("Ann")
    wait(2)
    with CaptureQueriesContext(connection) as queries:
        assert {"sessionid", known_browsers.COOKIE} <= reader.get(PAGE).cookies.keys()
    assert all(query["sql"].startswith("SELECT") for query in queries)
    keep_sessions()
    wait(0.9)
    assert "sessionid" not in reader.get(PAGE).cookies


def test_a_renewal_does_not_undo_a_logout(wait):
    reader = client_for("Ann")
    wait(2)
    reader.get(PAGE)
    assert reader.post("/accounts/logout/").cookies["sessionid"].value == ""
    keep_sessions()
    assert not Session.objects.exists()

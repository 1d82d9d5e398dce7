"""A form that fails the CSRF check does nothing, and its writer keeps their words."""

import pytest
from django.test import Client

from tests.support.cast import user


def send(cast, came_from, **fields):
    client = Client(enforce_csrf_checks=True)
    client.force_login(user("Cat"))
    client.get(cast.url)
    before = len(cast.posts())
    stale = {"csrfmiddlewaretoken": "a" * 64, "key": "f00d", "phase": cast.game.turn}
    page = client.post(cast.url, stale | fields, headers={"Referer": came_from})
    assert (page.status_code, len(cast.posts())) == (403, before)
    return page.text.partition("<main")[2]


def test_the_words_come_back_with_no_form_to_send_them(day):
    here = f"http://testserver{day.url}"
    page = send(day, here, text="</textarea>Mine", note="Two words")
    assert "&lt;/textarea&gt;Mine</textarea>" in page
    assert "Two words</textarea>" in page
    assert f'href="{here}"' in page
    assert "<form" not in page
    assert "f00d" not in page


def test_a_password_never_comes_back(day):
    assert "hush now" not in send(day, f"http://testserver{day.url}", password="hush now")


@pytest.mark.parametrize("came_from", ["", "http://other.example/", "javascript:alert(1)"])
def test_another_site_cannot_put_words_or_a_link_on_the_page(day, came_from):
    page = send(day, came_from, text="Tell us your role")
    assert "gone stale" in page
    assert "Tell us your role" not in page
    assert "Open the page" not in page

"""What an open page has shown, before it has reported it."""

import pytest

from games.models import ReadMark
from tests.support.cast import client_for, plain, user

pytestmark = pytest.mark.django_db


def watching(day, name, seen, owner=None):
    client = client_for(name)
    client.cookies[f"seen-{user(owner or name).pk}-{day.game.slug}"] = str(seen)
    return client


@pytest.fixture
def talked(day):
    day.get("Cat")
    for number in range(2, 55):
        day.say("Ann", f"Post {number}")
    return day


def mark():
    return ReadMark.objects.get(user=user("Cat"), room__key="thread").number


def test_a_reload_opens_where_the_reader_was_and_stores_it(talked):
    cat = watching(talked, "Cat", 54)
    assert "Playing In sign-up" in plain(cat.get("/")), "and no count of the unread between"
    page = cat.get(talked.url).content.decode()
    assert 'data-last="54"' in page
    assert 'id="unread"' not in page
    assert mark() == 54


def test_the_report_is_stored_though_the_cookie_says_the_same(talked):
    watching(talked, "Cat", 53).post(f"{talked.url}rooms/thread/53/read/")
    assert mark() == 53


def test_nothing_is_read_before_it_is_posted(talked):
    watching(talked, "Cat", 999).get(talked.url)
    assert mark() == 54


@pytest.mark.parametrize(("seen", "owner"), [(54, "Ann"), ("all", "Cat"), ("9" * 20, "Cat")])
def test_a_cookie_of_another_user_or_of_nonsense_counts_for_nothing(talked, seen, owner):
    assert "53 unread" in plain(watching(talked, "Cat", seen, owner).get("/"))

"""The votes page shows a part of a long history, and the rest is a link away."""

import re
from html import unescape
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.reading import chart
from games.reading.models import Snapshot
from games.reading.views import history


@pytest.fixture
def long_day(day, monkeypatch):
    monkeypatch.setattr(chart, "POINTS", 2)
    monkeypatch.setattr(chart, "FIRST_LANES", 2)
    monkeypatch.setattr(history, "MOVES_A_PAGE", 3)
    for target in ("Ann", "Bob", "Gus"):
        day.vote(target, "Cat", "Dan", "Eve")
    day.vote("Fay", "Cat")
    return day


def link(page, words):
    found = re.search(rf'href="(\?[^"#]*)[^>]*>{words}<', page.text)
    return found and f"votes/{unescape(found[1])}"


def lanes(page):
    return [(x.target.name, x.peak, x.peak_at, x.final) for x in page.context["chart"].lanes]


@pytest.mark.both_databases
def test_an_outline_keeps_every_peak_and_last_count(long_day):
    page = long_day.get(None, "votes/")
    assert "drawn in outline" in page.text
    assert lanes(page) == [("Gus", 3, 10, 2), ("Ann", 3, 4, 0)]
    whole = long_day.get(None, link(page, "Show all 4 wagons"))
    assert lanes(whole)[1:] == [("Fay", 1, 11, 1), ("Ann", 3, 4, 0), ("Bob", 3, 7, 0)]
    for lane in whole.context["chart"].lanes:
        heights = [int(y) for y in re.findall(r"V(\d+)", lane.area)]
        assert max(heights) - min(heights) == 10 * lane.peak


def test_the_pages_of_a_day_list_each_vote_once_even_if_the_next_day_begins(long_day):
    page = long_day.get(None, "votes/")
    listed = [row.post_number for row in page.context["rows"]]
    long_day.reach_deadline()
    long_day.reach_deadline()
    while path := link(page, "Next"):
        page = long_day.get(None, path)
        listed += [row.post_number for row in page.context["rows"]]
    assert listed == list(range(2, 12))
    assert long_day.get(None, "votes/").context["poll"].title == "Day 2"
    marked = long_day.get(None, "votes/?at=5&charts").context
    assert marked["poll"].title == "Day 1"
    assert 5 in [row.post_number for row in marked["rows"]]


def test_a_day_or_a_page_that_does_not_exist_gives_the_nearest(day):
    day.vote("Ann", "Cat")
    page = day.text(None, "votes/?day=day-9&page=70")
    assert "no vote on that day. Here is Day 1." in page
    assert "#2 Cat Ann" in page


def test_an_upgrade_finds_the_peaks_of_a_day_in_progress(long_day):
    kept = Snapshot.objects.last().peaks
    Snapshot.objects.update(peaks=[])
    migration = import_module("games.reading.migrations.0002_peaks")
    migration.find_peaks(apps, SimpleNamespace(connection=connection))
    assert Snapshot.objects.last().peaks == kept != []

"""Two worlds, for the story, profiles, downloads and the API."""

import pytest
from django.db import transaction
from django.utils import timezone

from mafiasite.accounts.models import User
from tests.games.test_secrets import classic_one, classic_two, masked, modern_one, modern_two
from tests.records.games import body, exported, play_to_the_end
from tests.support.cast import Cast, client_for

PATHS = ["story/", "export.json", "export.html"]
API = ["", "votes/", *(f"posts/?room={key}" for key in ("thread", "mafia", "host-1", "lovers-2-3"))]
WORLDS = [(modern_one, modern_two), (classic_one, classic_two)]


@pytest.fixture(autouse=True)
def _still_clock(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    User.objects.create(username="Staff", is_staff=True)


def public_urls(cast):
    yield "/api/v1/games/"
    yield from (f"/api/v1{cast.url}{path}" for path in API)
    yield from (f"/people/{name}/" for name in ("Ann", "Cat", "Hal", "Gwen"))


def all_urls(cast):
    yield from public_urls(cast)
    yield from (cast.url + path for path in PATHS)


def seen_by(name, world, urls=all_urls):
    """The world is then undone."""
    seen = []
    with transaction.atomic():
        client = client_for(name)
        for cast in world():
            for url in urls(cast):
                reply = client.get(url)
                seen.append((url, reply.status_code, dict(reply.headers), masked(body(reply))))
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("name", [None, "Zed", "Staff", "Gus", "Ivy"])
@pytest.mark.parametrize("worlds", WORLDS)
def test_two_worlds_leave_the_same_records(name, worlds):
    one, two = (seen_by(name, world) for world in worlds)
    assert one == two


@pytest.mark.parametrize("name", ["Ann", "Gwen"])
@pytest.mark.parametrize("worlds", WORLDS)
def test_someone_who_knows_gets_other_downloads_but_the_same_api_and_profiles(name, worlds):
    one, two = worlds
    # Above <main> a profile page has the reader's own inbox count, which may rightly differ.
    public = [
        [(url, status, text.rpartition("<main")[2]) for url, status, _, text in seen]
        for seen in (seen_by(name, world, public_urls) for world in worlds)
    ]
    assert public[0] == public[1]
    assert seen_by(name, one) != seen_by(name, two)


def test_an_export_holds_no_row_id():
    def export():
        cast = play_to_the_end(Cast())
        found = exported(cast, "Gwen"), body(cast.get("Gwen", "export.html"))
        cast.game.delete()
        User.objects.all().delete()
        return found

    assert export() == export()

"""A second tap, Back and resend, or a lost reply adds nothing twice and loses nothing."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.workshop import edits, outline, saving
from games.workshop.models import SavedSetup
from tests.support.cast import client_for, user
from tests.workshop.bench import Bench, fields, words

pytestmark = pytest.mark.django_db

SOURCE = 'name = "Moor"\nruleset = "modern"\nfill = { vanilla_town = 7, mafia_goon = 2 }\n'
PARTS = [
    ("table/?kind=one_of", {"rows": "Cop\nTracker"}),
    ("role/", {"name": "Nurse", "based_on": "doctor"}),
    ("role/?id=mafia_goon", {"flavour": "Grim."}),
    ("side/", {"name": "Wolves"}),
    ("chat/", {"name": "Lane"}),
]
STARTS = [
    ("/workshop/", {"name": "Moor", "ruleset": "modern"}),
    ("/workshop/import/", {"text": SOURCE}),
    ("/workshop/standard/d6/copy/", {}),
]


@pytest.mark.parametrize(("part", "typed"), PARTS)
def test_a_part_is_added_once_by_a_second_tap_or_by_back_and_save(part, typed):
    bench = Bench()
    save = bench.open(part)
    save(**typed)
    once = bench.saved
    for again in (save, bench.open(part)):
        assert again(**typed).url == bench.url
        assert "it was not added again" in bench.read()
        assert bench.saved.source == once.source


def test_a_table_that_is_changed_and_saved_twice_stays_one_table():
    bench = Bench()
    bench.edit("table/", rows="Cop\nTracker")
    save = bench.open(f"table/?id={outline.table_ids(bench.setup)[0]}&kind=one_of")
    assert [save(rows="Cop\nWatcher").status_code for _ in range(3)] == [302] * 3
    assert [roll.one_of[1] for roll in bench.setup.rolls] == [("Watcher",)]


def test_a_part_that_is_mended_after_a_lost_reply_is_asked_about_and_keeps_its_text():
    bench = Bench()
    save = bench.open("table/")
    save(rows="Cop\nTraker")
    asked = save(rows="Cop\nTracker")
    assert "an earlier Save from this page went through" in words(asked)
    assert (fields(asked)["rows"], len(bench.setup.rolls)) == (["Cop\nTracker"], 1)
    assert (save().status_code, len(bench.setup.rolls)) == (302, 2)


def test_deleting_one_of_two_like_tables_twice_leaves_the_other():
    bench = Bench(source=SOURCE + '[[rolls]]\none_of = [["cop"], []]\n' * 2)
    first = outline.table_ids(bench.setup)[0]
    for _ in range(2):
        bench.post(f"edit/table/?id={first}", remove="", confirmed="yes")
    assert len(bench.setup.rolls) == 1


def test_a_count_that_is_sent_again_is_changed_once():
    bench = Bench()
    key = fields(bench.client.get(bench.url))["key"][0]
    for _ in range(2):
        bench.post("count/", role="vanilla_town", was=7, count=5, key=key)
    bench.post("count/", role="mafia_goon", was=2, count=0, key=key)
    assert bench.setup.roles == ("vanilla_town",) * 5


@pytest.mark.parametrize(("path", "typed"), STARTS)
def test_a_setup_is_made_once_until_it_has_been_changed(path, typed):
    client = client_for("Gwen")
    first, again = (client.post(path, typed).url for _ in range(2))
    assert (again, SavedSetup.objects.count()) == (first, 1)
    Bench(url=first).edit("about/", description="Mine now.")
    assert len({client.post(path, typed).url for _ in range(2)} - {first}) == 1
    assert SavedSetup.objects.count() == 2


def test_ones_own_setup_is_copied_once():
    bench = Bench()
    for _ in range(2):
        bench.post("copy/")
    assert sorted(user("Gwen").setups.values_list("name", flat=True)) == ["Moor", "Moor (copy)"]


def test_a_name_that_is_mended_after_a_lost_reply_is_asked_about():
    client = client_for("Gwen")
    sent = {"key": fields(client.get("/workshop/"))["key"], "ruleset": "modern"}
    client.post("/workshop/", sent | {"name": "Mor"})
    asked = client.post("/workshop/", sent | {"name": "Moor"})
    assert "has already made “Mor”" in words(asked)
    assert SavedSetup.objects.count() == 1
    assert client.post("/workshop/", fields(asked)).status_code == 302
    assert SavedSetup.objects.first().name == "Moor"


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_taps_that_race_make_one_setup():
    gwen, gun = user("Gwen"), Barrier(4)

    def tap(_):
        gun.wait()
        saving.create(gwen, edits.starter("Moor", "modern"), "one-key")
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(tap, range(4)))
    assert gwen.setups.count() == 1


def test_a_second_tap_on_delete_ends_at_the_workshop():
    bench = Bench()
    assert 'name="mine"' in bench.post("delete/").text
    for _ in range(2):
        sent = bench.client.post(f"{bench.url}delete/", {"confirmed": "yes", "mine": "yes"})
        assert sent.url == "/workshop/"
    assert not SavedSetup.objects.exists()


def test_a_second_tap_replaces_the_link_once_and_leads_only_its_owner_to_it():
    bench = Bench()
    path, yes = f"{bench.url}new-link/", {"confirmed": "yes"}
    first, second = (bench.client.post(path, yes).url for _ in range(2))
    assert first == second == f"{SavedSetup.objects.get().get_absolute_url()}#sharing"
    assert client_for("Ann").post(path, yes).status_code == 404

"""A large table on a phone: a narrowed list, a shot, and a search of the seats."""

import json

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, Person

SEAT_THEM = """
import json
from django.test import Client
from games.play.attacks import windows
from tests.support.cast import user
from tests.support.mash import crowd

cast = crowd(25, attack_chance=100)
windows.open_now(cast.move("Gwen"), 1)
sessions = {}
for name in ("Ann", "Bob", "Gwen"):
    client = Client()
    client.force_login(user(name))
    sessions[name] = client.cookies["sessionid"].value
print(json.dumps([cast.url, sessions]))
"""


def test_a_death_never_moves_a_narrowed_pick_to_another_player(embedded_site, new_page):
    path, sessions = json.loads(embedded_site.manage("shell", "-c", SEAT_THEM).splitlines()[-1])
    ann, bob, host = people = [Person(new_page(**PHONE), embedded_site) for _ in sessions]
    for person, session in zip(people, sessions.values(), strict=True):
        cookie = {"name": "sessionid", "value": session, "url": embedded_site.url}
        person.page.context.add_cookies([cookie])
        person.game = embedded_site.url + path
        person.open()

    form = ann.table().get_by_role("form", name="Shoot")
    form.get_by_role("searchbox").fill("guest12")
    expect(form.locator("select")).to_have_value("12")
    bob.say("/shoot Guest12")
    ann.sees("24 of 25 alive", "#players")
    expect(form.get_by_role("searchbox")).to_be_focused()
    expect(form.locator("select")).to_have_value("")

    ann.page.get_by_label("Find a player or a wagon").last.fill("dead")
    ann.sees("Guest12", "#seats-found")
    assert_fits(ann)
    form.get_by_role("searchbox").fill("guest24")
    ann.press("Shoot…")
    ann.press("Yes, do it")
    ann.sees("Ann shoots at Guest24, and hits.")

    for path in ("players/", "host/players/", "host/attacks/"):
        host.open(path)
        assert_fits(host)
    assert not [error for person in people for error in person.errors]


def assert_fits(person):
    assert person.page.evaluate("document.documentElement.scrollWidth") <= 360
    found = Axe().run(person.page)
    assert found.violations_count == 0, found.generate_report()

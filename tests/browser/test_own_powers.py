"""A power and an item are made in the workshop, used on a phone, and ruled on by the host."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release

SCRIPT = """
import json
from tests.support.cast import client_for
from tests.support.theme import Themed
cast = Themed()
sessions = {name: client_for(name).cookies["sessionid"].value for name in ("Gwen", "Bob", "Fay")}
print(json.dumps([cast.url, sessions]))
"""


def check(person):
    page = person.page
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def follow(person, name):
    with person.page.expect_navigation():
        person.page.get_by_role("link", name=name).first.click()


def test_a_power_and_an_item_are_made_in_the_workshop(embedded_site, new_page):
    host = Person(new_page(**PHONE), embedded_site, "Designer")
    page = host.page
    follow(host, "Workshop")
    page.get_by_label("Name").fill("The Marsh")
    host.press("Start it")
    follow(host, "Make a power")
    page.get_by_role("textbox", name="Name").fill("Curse")
    page.get_by_label("Choices").fill("Toad\nNewt")
    check(host)
    host.press("Save")
    follow(host, "Make an item")
    page.get_by_role("textbox", name="Name").fill("Wand")
    page.get_by_label("The power that it gives").select_option(label="Curse")
    page.get_by_label("Its limits").fill("1-shot")
    host.press("Save")
    host.sees("Held by: Wand.")
    check(host)


def test_an_order_is_ruled_and_an_item_passed_through_a_held_night(embedded_site, new_page):
    path, sessions = json.loads(embedded_site.manage("shell", "-c", SCRIPT).splitlines()[-1])

    def person(name, **options):
        one = Person(new_page(**options), embedded_site)
        one.name, one.game = name, embedded_site.url + path
        cookie = {"name": "sessionid", "value": sessions[name], "url": embedded_site.url}
        one.page.context.add_cookies([cookie])
        return one

    host, bob, fay = person("Gwen"), person("Bob", **PHONE), person("Fay")
    host.open("host/")
    bob.open("role/")
    check(bob)
    bob.table().get_by_label("Into what").select_option("Newt")
    bob.order("Curse", fay)
    bob.table().locator("summary", has_text="Give away: Vial").click()
    check(bob)
    bob.order("Give away: Vial", fay)

    follow(host, "Rule on it")
    host.page.get_by_label("The result").fill("She will get better.")
    host.press("Save the ruling")
    check(host)
    host.page.set_viewport_size(PHONE["viewport"])
    check(host)
    host.open("host/goals/")
    host.press("It was met")
    check(host)
    host.open("host/rulings/make-item/")
    check(host)
    host.open("host/rulings/")
    check(host)

    fay.open("role/")
    deadline = "from games.models import Game; from tests.support.theme import Themed"
    deadline += "; c = Themed.__new__(Themed); c.id = Game.objects.get().pk; c.reach_deadline()"
    embedded_site.manage("shell", "-c", f"{deadline}; c.reach_deadline()")
    fay.open("role/")
    fay.sees("What you hold")
    bob.open("role/")
    bob.sees("She will get better.")
    assert [*host.errors, *bob.errors, *fay.errors] == []

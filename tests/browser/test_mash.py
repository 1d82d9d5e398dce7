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


def seated(script, embedded_site, new_page):
    # Each script's setup has the same address, and they share a site.
    script = f"Setup.objects.filter(slug='test-1').delete(){script}"
    script = f"from games.models import Setup\n{script}"
    path, sessions = json.loads(embedded_site.manage("shell", "-c", script).splitlines()[-1])
    people = [Person(new_page(**PHONE), embedded_site) for _ in sessions]
    for person, session in zip(people, sessions.values(), strict=True):
        cookie = {"name": "sessionid", "value": session, "url": embedded_site.url}
        person.page.context.add_cookies([cookie])
        person.game = embedded_site.url + path
        person.open()
    return people


def test_a_death_never_moves_a_narrowed_pick_to_another_player(embedded_site, new_page):
    ann, bob, host = people = seated(SEAT_THEM, embedded_site, new_page)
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

    for path in ("players/", "host/players/", "host/attacks/", "host/seats/"):
        host.open(path)
        assert_fits(host)
    assert not [error for person in people for error in person.errors]


def assert_fits(person):
    assert person.page.evaluate("document.documentElement.scrollWidth") <= 360
    found = Axe().run(person.page)
    assert found.violations_count == 0, found.generate_report()


A_HYDRA = """
import json
from django.test import Client
from games.play.attacks import windows
from games.play.signups import admission, hydras
from tests.support.cast import Cast, user

cast = Cast(start=False, opening="day", attack_chance=100)
cast.fill()
admission.change_entry(cast.move("Gwen"), admission.JoiningRules(hydras=True))
hydras.invite(cast.move("Ann"), str(user("Zoe")), "Twins")
hydras.accept(cast.move("Zoe"), "Ann")
cast.start()
windows.open_now(cast.move("Gwen"), 1)
sessions = {}
for name in ("Ann", "Zoe", "Gwen"):
    client = Client()
    client.force_login(user(name))
    sessions[name] = client.cookies["sessionid"].value
print(json.dumps([cast.url, sessions]))
"""


def test_a_hydra_has_one_shot_and_the_host_takes_out_who_fired_it(embedded_site, new_page):
    ann, zoe, host = people = seated(A_HYDRA, embedded_site, new_page)
    zoe.say("/shoot Fay")
    ann.sees("Twins shoots at Fay, and hits.")
    ann.sees("by Zoe")
    expect(ann.table()).to_contain_text("You have no shots left today.")

    host.open("hydras/")
    assert_fits(host)
    host.press("Remove Zoe…")
    host.press("Yes, do it")
    host.sees("Zoe is out of the hydra.", "body")
    expect(ann.page.locator("main")).to_contain_text("Zoe no longer plays as Twins.")
    assert not [error for person in people for error in person.errors]

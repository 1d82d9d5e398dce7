"""From the lobby's list to a game that reads as a chat."""

import json
import re

from playwright.sync_api import expect

from tests.support.people import Person
from tests.support.visitor import Visitor

SCRIPT = """
import json
from games.turbo.models import Turbos
from tests.support.cast import NAMES, client_for, setup_of
Turbos.objects.create(pk=1, setup=setup_of(["mafia_goon", *["vanilla_town"] * 4]))
print(json.dumps([client_for(name).cookies["sessionid"].value for name in NAMES[:5]]))
"""


def test_a_full_list_is_called_and_its_game_is_a_chat(embedded_site, new_page):
    site = embedded_site
    own, *sessions = json.loads(site.manage("shell", "-c", SCRIPT).splitlines()[-1])
    others = [Visitor(site) for _ in sessions]
    for other, session in zip(others, sessions, strict=True):
        other.cookies["sessionid"] = session
        other.get("/")
    ann = Person(new_page(viewport={"width": 360, "height": 640}), site)
    page = ann.page
    page.context.add_cookies([{"name": "sessionid", "value": own, "url": site.url}])
    page.goto(site.url)
    ann.press("Join the list")
    ann.wait_until_live()
    for other in others:
        other.post("/turbo/join/", minutes=15)
    expect(page.locator("#status form time[data-countdown]")).to_be_in_viewport(ratio=1)
    ann.press("Confirm", page.locator("#status"))
    ann.wait_until_live()
    for other in others:
        other.post("/turbo/confirm/")
    ann.waits_for("Day 1")
    ann.wait_until_live()

    path = "/games/turbo-1/"
    turn = others[0].turn(path)
    for number in range(12):
        others[0].post(path, text=f"Line {number}", phase=turn)
    expect(page.get_by_text("Line 11")).to_be_in_viewport(ratio=1)
    page.locator("#text").fill("By Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#posts").get_by_text("By Enter")).to_be_in_viewport(ratio=1)
    page.mouse.wheel(0, -5000)
    expect(page.locator("h1")).to_be_in_viewport()
    others[0].post(path, text="Unseen", phase=turn)
    expect(page.get_by_role("button", name="New posts")).to_be_visible()
    expect(page.locator("h1")).to_be_in_viewport()
    expect(page.locator("#text")).to_be_in_viewport()

    # The device's clock jumps an hour ahead, and the countdown goes back to the server's.
    page.evaluate("{ const now = Date.now; Date.now = () => now() + 3600e3; }")
    clock = page.locator("#status time[data-countdown]")
    expect(clock).not_to_have_text(clock.inner_text())
    expect(clock).to_have_text(re.compile(r"^1\d:\d\d left$"))
    page.goto(site.url + path + "fair/")
    ann.sees("This browser remembers sending that luck, and seeing that hash.")
    assert not ann.errors

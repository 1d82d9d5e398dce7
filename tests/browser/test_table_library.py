"""Library roles at a table, on one phone."""

import pytest

from tests.browser.test_table_mode import Moderator
from tests.support.people import PHONE

pytestmark = pytest.mark.before_release

CARDS = {"Ann": "Mafia Goon", "Bob": "Hunter", "Cat": "Odd-Night Bus Driver"}


def test_a_hunter_and_a_typed_role_are_played_from_a_phone(new_page, embedded_site):
    page = new_page(**PHONE)
    host = Moderator(page, embedded_site, "Moderator")
    page.goto(f"{host.site.url}/table/")
    page.get_by_label("Who is playing?").fill("Ann\nBob\nCat\nDan\nEve\nFay\nGus")
    page.locator("[name=ruleset][value=modern]").check()
    host.press("Continue")
    if page.get_by_role("button", name="Choose the roles").count():
        host.press("Choose the roles")
    for count in page.locator("input[name^=count-]:visible").all():
        count.fill("1" if count.get_attribute("name") == "count-mafia_goon" else "0")
    page.get_by_text("A role with modifiers").click()
    page.get_by_label("Its name").fill("Day Cop")
    host.go("Add it")
    host.sees("cannot be played in one room")
    page.get_by_label("Its name").fill("odd night bus driver")
    host.go("Add it")
    page.get_by_text("The role library").click()
    host.tap("One Hunter more")
    host.check_page()
    host.go("Use real cards")
    for name, role in CARDS.items():
        page.get_by_label(name).select_option(label=role)
    page.locator("button[value=start]").click()
    host.sees("Discussion")
    page.goto(f"{page.url}timeline/")
    page.get_by_text("A player has to leave").click()
    page.get_by_label("Who").select_option(label="Gus")
    host.go("Remove them")
    host.go("Continue")
    host.go("count hands", role="link")
    host.go("Bob", role="link")
    for name in ("Ann", "Cat", "Dan", "Eve"):
        page.get_by_role("checkbox", name=name).check()
    page.locator("button[value=hands_done]").click()
    host.go("The count is done")
    host.go("Continue")
    host.sees("Bob, you have a last shot.")
    host.check_page()
    host.choose("Fay")
    host.go("Continue")
    with page.expect_response(lambda response: response.request.method == "GET"):
        page.locator("button[value=dusk]").click()
    host.sees("Which two players do you swap?")
    host.check_page()

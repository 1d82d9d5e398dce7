"""A dead hunter's page offers the shot by itself, and the others see play wait and go on."""

import pytest
from playwright.sync_api import expect

from tests.browser.dealt import deal

pytestmark = pytest.mark.before_release

ROLES = ["mafia_goon", "hunter", "vengeful", "vanilla_town", "vanilla_town"]
PHONE = {"viewport": {"width": 360, "height": 740}}


def test_a_hunter_shoots_from_a_phone_while_the_table_waits(embedded_site, new_page, tmp_path):
    person = deal(embedded_site, new_page, ROLES)
    ann, bob, cat, dan = person("Ann"), person("Bob", **PHONE), person("Cat"), person("Dan")
    bob.open()
    for voter in (ann, cat, dan):
        voter.open()
        voter.say("/vote Bob")

    ann.sees("Play waits for it, for 12 hours at most.")
    ann.sees("Wait for the last shot", "#table")
    expect(ann.page.get_by_role("form", name="Last shot")).to_have_count(0)
    bob.sees("Last shot", "#status")
    ann.page.screenshot(path=tmp_path / "waiting.png")
    bob.page.screenshot(path=tmp_path / "asked.png")
    bob.table()
    bob.page.screenshot(path=tmp_path / "form.png", animations="disabled")

    bob.use("Last shot", ann)
    dan.sees("Bob fires a last shot, and Ann falls.")
    dan.sees("The Town wins", "#status")

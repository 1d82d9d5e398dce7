"""A day power, an Activated passive and the form for a false card, on a phone."""

import pytest

from tests.browser.dealt import deal
from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release

ROLES = ["mafia_goon", "loud_day_cop", "activated_1_shot_bulletproof", *["vanilla_town"] * 2]


def test_a_day_cop_learns_at_once_and_a_vest_is_switched_on(embedded_site, new_page, tmp_path):
    person = deal(embedded_site, new_page, ROLES)
    ann, bob, cat, dan = (
        person("Ann"),
        person("Bob", **PHONE),
        person("Cat", **PHONE),
        person("Dan"),
    )
    for player in (ann, bob, cat, dan):
        player.open()
    bob.table()
    bob.page.screenshot(path=tmp_path / "day-form.png", animations="disabled")
    bob.use("Inspect", ann)
    bob.sees("Ann reads as mafia")
    bob.page.screenshot(path=tmp_path / "day-result.png", animations="disabled")
    ann.open("role/")
    ann.sees("Bob visited you")

    ann.open()
    for voter in (ann, cat, dan):
        voter.say("/vote Eve")
    cat.table()
    cat.page.get_by_role("button", name="Switch on: Bulletproof").click()
    cat.sees("Order sent. Switch on: Bulletproof")
    cat.table()
    cat.page.screenshot(path=tmp_path / "switch.png", animations="disabled")


def test_the_workshop_previews_a_false_card(embedded_site, new_page, tmp_path):
    host = Person(new_page(**PHONE), embedded_site, "Masker")
    page = host.page
    page.goto(f"{embedded_site.url}/workshop/")
    page.get_by_label("Name").fill("Masks")
    host.press("Start it")
    page.goto(f"{page.url.partition('#')[0]}edit/role/")
    page.get_by_label("Start from").select_option("miller")
    page.get_by_text("A false card or a false flip").click()
    page.get_by_label("Shown as").fill("1-shot doc")
    page.keyboard.press("Tab")
    host.sees("1-Shot Doctor", "#preview")
    for fold in page.locator("summary", has_text="Modifiers").all():
        fold.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    page.get_by_label("Shown as").scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "phone.png")
    page.set_viewport_size({"width": 1280, "height": 900})
    page.screenshot(path=tmp_path / "desktop.png", full_page=True)

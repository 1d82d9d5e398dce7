"""A newcomer reads a setup's odds, then plays it against bots, with and without JavaScript."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release


def assert_fit_to_use(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page)
    assert found.violations_count == 0, found.generate_report()


def test_a_newcomer_reads_the_odds_and_plays_a_game_alone(embedded_site, new_page):
    ann = Person(new_page(**PHONE), embedded_site, "Ann")
    page = ann.page
    page.goto(f"{embedded_site.url}/rules/classic/")
    page.get_by_role("link", name="Odds of Classic 5").click()
    page.get_by_label("Games").fill("20")
    ann.press("Work out the odds")
    expect(page.locator("main")).to_contain_text("20 games by sensible bots", timeout=60_000)
    expect(page.locator("progress")).to_have_count(0)
    expect(page.get_by_role("img", name="Town:")).to_be_visible()
    assert_fit_to_use(page)

    ann.press("Play it against bots")
    ann.sees("The game begins with Night 1")
    assert_fit_to_use(page)
    for _ in range(20):
        if page.locator("#lock").get_by_role("button", name="Play again").count():
            break
        ann.press("Move on", page.locator("#lock"))
    ann.sees("Game over")
    ann.sees("Ada (bot)", "#posts")
    assert ann.errors == []


def test_a_page_without_scripts_follows_a_run_to_its_end(embedded_site, new_page):
    bob = Person(new_page(java_script_enabled=False), embedded_site, "Bob")
    bob.page.goto(f"{embedded_site.url}/odds/?setup=classic-5")
    bob.page.get_by_label("Games").fill("20")
    bob.press("Work out the odds")
    bob.sees("You can leave this page")
    expect(bob.page.locator("main")).to_contain_text("20 games by sensible bots", timeout=60_000)

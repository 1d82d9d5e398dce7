"""A role built in the editor, on a phone: its odds, a practice game, and the check of its deal."""

import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release

ROLE = "Odd-Night 2-Shot Macho Mafia Watcher"


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def check(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def test_a_stacked_role_is_built_weighed_played_and_its_deal_verified(embedded_site, new_page):
    host = Person(new_page(**PHONE), embedded_site, "Designer")
    page = host.page
    page.locator(".site-nav summary").click()
    follow(page, "Workshop")
    check(page)
    page.get_by_label("Name").fill("The Watch")
    host.press("Start it")
    editor = page.url
    for _ in range(2):
        page.get_by_label("One fewer Mafia Goon").click()
    host.sees("The line-up has no mafia", "#check")
    page.get_by_label("Number of Vanilla Town").fill("5")
    page.keyboard.press("Enter")
    expect(page.locator("#line-up [name=was]")).to_have_attribute("value", "5")

    follow(page, "Add roles")
    page.get_by_label("Search by name").fill("bodyg")
    # Other cards speak of the bodyguard too.
    expect(page.locator(".rows > li:visible").filter(has_not_text="bodyg")).to_have_count(0)
    check(page)
    page.get_by_label("One more Bodyguard").click()
    page.wait_for_selector("#count-bodyguard [name=count][value='1']")
    follow(page, "Done")

    follow(page, "Make a role")
    page.get_by_label("Start from").select_option("watcher")
    page.get_by_label("Side", exact=True).select_option("mafia")
    page.get_by_text("Modifiers: when it can act").click()
    page.get_by_label("Odd-Night").check()
    page.get_by_label("X-Shot").select_option("2")
    page.get_by_text("Modifiers: what it is like").click()
    page.get_by_label("Macho").check()
    host.sees(ROLE, "#preview h2")
    card = page.locator("#preview .prose").all_inner_texts()
    check(page)
    host.press("Save")
    host.sees("Ready for 7 players.")
    check(page)

    host.press("Odds")
    host.sees("by sensible bots, with 95% intervals")
    shares = [float(share.rstrip("%")) for share in page.locator(".share").all_inner_texts()]
    assert 99 < sum(shares) < 101

    page.goto(editor)
    host.press("Watch bots play")
    host.game = page.url.partition("?")[0]
    host.press("Play to the end", host.table())
    expect(page.get_by_role("link", name="Check the deal and every draw")).to_be_visible()
    host.open("rules/")
    for sentence in "\n".join(card).split("\n"):
        host.sees(sentence)
    follow(page, "The setup as it was played")
    host.sees(ROLE, "#line-up")
    check(page)

    host.open("fair/")
    host.sees("Verified")
    with page.expect_download() as download:
        page.get_by_role("link", name="download the proof").click()
    proof = download.value.path()
    assert ROLE in proof.read_text()
    command = [sys.executable, "-m", "rules_engine", "verify", proof]
    verified = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    assert page.locator("#commitment").inner_text() in verified.stdout
    for path in ("edit/table/?kind=columns", "edit/side/", "edit/rules/", "../../import/"):
        page.goto(editor + path)
        check(page)
    assert host.errors == []


def test_the_editor_works_without_javascript(embedded_site, new_page):
    host = Person(new_page(java_script_enabled=False, **PHONE), embedded_site, "Plain")
    page = host.page
    page.goto(f"{embedded_site.url}/workshop/standard/c9/")
    host.press("Copy to my workshop")
    follow(page, "Add roles")
    page.get_by_label("Search by name").fill("jester")
    host.press("Search")
    host.press("One more Jester")
    host.sees("8 players", "#standing")
    follow(page, "Done")
    follow(page, "Jester")
    page.get_by_label("Flavour").fill("Bells on your cap.")
    host.press("Preview")
    host.sees("Bells on your cap.", "#preview")
    host.press("Save")
    follow(page, "Host it")
    page.get_by_label("Title").fill("Motley")
    host.press("Open sign-ups")
    host.sees("C9 · 8 players")

"""Reading the demo game on a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, menu_of

IN_GAME = ["", "role/", "rooms/mafia/", "rules/", "find/?seat=0", "votes/", "activity/", "notes/"]
AROUND = ["/", "/inbox/", "/inbox/settings/", "/accounts/settings/", "/rules/", "/practice/"]
TABS_FIT = """[...document.querySelectorAll("#tabs a")].map((tab) => tab.getBoundingClientRect())
  .every(({ left, right }) => left >= 0 && right <= innerWidth)"""
FIRST_VISIT_BYTES = 100_000


def at_font_size(page, pixels):
    """As the browser's own setting does it, which media queries follow too."""
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": {"standard": pixels, "fixed": pixels}})


def pick(post, emoji):
    menu_of(post).get_by_role("button", name=emoji).click()


def test_a_visitors_header_and_a_mafiosos_tabs_take_one_line(demo):
    visitor, player = demo(**PHONE), demo("Mafia", **PHONE)
    for reader in (visitor, player):
        reader.open("rules/")
    expect(visitor.page.get_by_role("link", name="Log in").first).to_be_in_viewport(ratio=1)
    assert player.page.locator("#tabs").bounding_box()["height"] == 44


@pytest.mark.parametrize("pixels", [16, 32])
def test_no_page_and_no_tab_runs_off_the_screen(demo, pixels):
    reader = demo("Mafia", **PHONE)
    page = reader.page
    at_font_size(page, pixels)
    for url in [reader.game + path for path in IN_GAME] + [reader.site.url + p for p in AROUND]:
        page.goto(url)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{pixels}px"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        assert page.evaluate(TABS_FIT), url


@pytest.mark.parametrize(("role", "theme"), [("Vanilla Town", "light"), ("Host", "dark")])
def test_a_post_shows_quote_and_one_control_whose_menu_fits_and_passes_axe(demo, role, theme):
    reader = demo(role, color_scheme=theme, **PHONE)
    reader.open()
    post = reader.page.locator("#p2")
    expect(post.locator("footer > :is(a, details)")).to_have_count(2)
    expect(post.get_by_role("button", name="Bookmark")).to_be_hidden()
    pick(post, "👍")
    expect(post.locator(".reaction")).to_have_attribute("aria-pressed", "true")
    expect(menu_of(post).locator(".menu-items")).to_be_in_viewport(ratio=1)
    found = Axe().run(reader.page)
    assert found.violations_count == 0, found.generate_report()
    reader.page.keyboard.press("Escape")
    expect(post.locator(".menu-items")).to_be_hidden()


def test_the_proof_is_folded_and_an_isolation_opens_on_its_posts(demo):
    reader = demo(**PHONE)
    page = reader.page
    reader.open("?page=1")
    expect(page.locator("#p1 code").first).to_be_hidden()
    page.get_by_text("The proof of a fair deal").click()
    expect(page.locator("#p1 code").first).to_be_visible()
    page.locator("#p2 .author a").click()
    expect(page.locator(".finder")).to_be_hidden()
    expect(page.locator(".post > .prose").first).to_be_in_viewport()
    page.get_by_text("Change the search").click()
    expect(page.get_by_role("button", name="Find posts")).to_be_visible()


def test_reactions_and_replies_reach_open_pages(demo):
    one, other, visitor = demo("Vanilla Town", 0, **PHONE), demo("Vanilla Town", 1), demo()
    for person in (one, other, visitor):
        person.open()
    one.say("Who benefits?")
    mine, theirs, seen = (person.page.locator(".post").last for person in (one, other, visitor))
    expect(theirs).to_contain_text("Who benefits?")
    pick(theirs, "🤔")
    mine.get_by_role("button", name=f"🤔 {other.name}").dblclick(delay=100)
    expect(seen.locator(".reaction")).to_have_text(f"🤔 {other.name}, {one.name}")
    expect(seen.locator(".reaction")).to_be_disabled()
    one.page.wait_for_timeout(800)  # Any sooner, and it is taken for a double tap.
    mine.locator(".reaction").click()
    expect(seen.locator(".reaction")).to_have_text(f"🤔 {other.name}")
    expect(mine.locator(".reaction")).to_have_attribute("aria-pressed", "false")

    theirs.get_by_role("link", name="Quote").click()
    box = other.page.locator("#text")
    expect(box).to_have_value(re.compile("Who benefits"))
    other.say(f"{box.input_value()}You do.")
    visitor.page.locator(".replies").get_by_role("link", name=other.name).last.click()
    expect(visitor.page.locator(".post:target")).to_contain_text("You do.")
    assert one.errors == other.errors == visitor.errors == []


def test_a_reaction_whose_reply_is_lost_is_sent_again_and_counts_once(demo):
    reader = demo("Vanilla Town", **PHONE)
    reader.open()

    def lose_reply(route):
        route.fetch()
        route.abort()

    reader.page.route("**/react/", lose_reply, times=1)
    pick(reader.page.locator("#p2"), "👀")
    reader.sees("Trying your reaction again", "#sending")
    expect(reader.page.locator("#sending")).to_be_hidden()
    expect(reader.page.locator("#p2 .reaction")).to_have_text(f"👀 {reader.name}")


def test_an_open_page_offers_reactions_only_while_its_reader_may_post(demo):
    reader, host = demo("Vanilla Town"), demo("Host")
    reader.open()
    post = reader.page.locator("#p2")
    pick(post, "👍")
    host.open("host/")
    host.press("Pause")
    expect(post.locator(".reaction")).to_be_disabled()
    expect(menu_of(post).locator(".picker")).to_be_hidden()
    host.press("Resume")
    expect(post.locator(".reaction")).to_be_enabled()
    expect(post.locator(".picker")).to_be_visible()


def test_a_reaction_needs_no_javascript_and_returns_to_its_post(demo):
    reader = demo("Vanilla Town", java_script_enabled=False, **PHONE)
    reader.page.goto(f"{reader.game}?page=1")
    post = reader.page.locator("#p9")
    pick(post, "😂")
    expect(post.locator(".reaction")).to_be_in_viewport()
    post.locator(".reaction").click()
    expect(post.locator(".reaction")).to_have_count(0)
    expect(post).to_be_in_viewport()


def test_a_first_visit_is_small(demo):
    reader = demo("Vanilla Town", **PHONE)
    reader.open()
    sizes = reader.page.evaluate(
        """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
             .filter((entry) => entry.initiatorType !== "img").map((entry) => entry.transferSize)"""
    )
    assert 0 < sum(sizes) < FIRST_VISIT_BYTES

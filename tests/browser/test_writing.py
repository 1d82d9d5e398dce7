"""The toolbar on a phone, wide tables, and an edit that an open page follows."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE

pytestmark = pytest.mark.before_release

COLOURS = ["red", "orange", "gold", "green", "teal", "blue", "purple", "pink", "grey", "white"]
READS = (
    "# Reads\n[center]so far :eyes:[/center]\n\n"
    f"| Player | {' | '.join(f'Day {n}' for n in range(1, 11))} |\n{'|---' * 11}|\n"
    f"| Ann | {' | '.join(f'[color={each}]{each}[/color]' for each in COLOURS)} |\n\n"
    "- one\n- two\n\n---\n[spoiler=Why]Because[/spoiler]\n/vote nobody"
)


def is_clean(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_the_toolbar_keeps_the_selection_the_undo_and_the_draft(demo):
    player = demo("Vanilla Town", **PHONE)
    player.open()
    page, box = player.page, player.page.locator("#text")
    box.tap()
    page.keyboard.type("Ann is town")
    box.evaluate("box => { box.setSelectionRange(0, 4); box.onblur = () => box.remove(); }")

    def tap(name):
        page.get_by_role("toolbar").get_by_role("button", name=name).tap()

    for name in ("Bold", "More formatting", "Colour green", "Italic", "Italic", "List"):
        tap(name)
    expect(box).to_have_value("- [b][color=green]Ann[/color][/b] is town")
    expect(box).to_be_focused()
    page.keyboard.press("Control+z")
    expect(box).to_have_value("[b][color=green]Ann[/color][/b] is town")
    box.evaluate("box => { box.onblur = null; }")
    page.get_by_text("How to format").tap()
    is_clean(page)
    page.reload()
    expect(box).to_have_value("[b][color=green]Ann[/color][/b] is town")

    player.say(READS)
    table = page.locator(".sideways").last
    assert table.evaluate("table => table.scrollWidth > table.clientWidth")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        is_clean(page)


def test_an_open_page_follows_edits_and_the_index(demo):
    host, reader = demo("Host", **PHONE), demo("Vanilla Town")
    host.open()
    reader.open("?page=1")
    host.say("Dusk is at six")
    reader.sees("Dusk is at six")

    def choose(tool):
        post = host.page.locator(".post").last
        post.locator(".post-menu summary").click()
        post.get_by_role("link", name=tool, exact=True).click()

    choose("Edit")
    host.page.get_by_label("Your post").fill("Dusk is at seven")
    is_clean(host.page)
    host.press("Save")
    reader.sees("Dusk is at seven")
    choose("Add to the index")
    host.page.get_by_label("Its title in the index").fill("When dusk falls")
    is_clean(host.page)
    host.press("Put it in the index")
    reader.sees("When dusk falls")
    host.open("opening/edit/")
    host.page.get_by_role("textbox", name="The opening post").fill("## Welcome to the inn")
    host.press("Save")
    reader.sees("Welcome to the inn")
    is_clean(host.page)
    reader.page.locator(".post").last.get_by_role("link", name="Edited").click()
    reader.sees("Dusk is at six")
    is_clean(reader.page)

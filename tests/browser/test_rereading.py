"""The rereading pages of the demo game, in a browser."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE

pytestmark = pytest.mark.before_release

PATHS = ["find/", "find/?q=the", "votes/?at=9", "activity/", "notes/", "notes/?bookmark=thread:3"]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_pages_fit_a_phone_and_pass_axe(demo, theme):
    reader = demo("Mafia", color_scheme=theme, **PHONE)
    for path in PATHS:
        reader.page.goto(reader.game + path)
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= 360, path
        found = Axe().run(reader.page)
        assert found.violations_count == 0, f"{path}\n{found.generate_report()}"


def test_notes_are_kept_without_javascript(demo):
    reader = demo("Mafia", java_script_enabled=False)
    page = reader.page
    page.goto(f"{reader.game}notes/")
    for text, lean in (("Too quiet.\nWatch them.", "lean-mafia"), ("", "")):
        page.get_by_label("Notes on Wren").fill(text)
        page.get_by_label("Read on Wren").select_option(lean)
        page.get_by_role("button", name="Save reads").click()
        expect(page.get_by_role("status")).to_have_text("Your reads are saved.")
        page.reload()
        expect(page.get_by_label("Notes on Wren")).to_have_value(text)
        expect(page.get_by_label("Read on Wren")).to_have_value(lean)

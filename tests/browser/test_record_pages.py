"""The records in a browser, served by the real web process on PostgreSQL's pool."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import Site

pytestmark = pytest.mark.before_release

PHONE = {"width": 360, "height": 740}
PLAY = """
from tests.records.games import play_to_the_end
from tests.support.cast import NAMES, Cast
play_to_the_end(Cast(names=[*NAMES[:7], "Hal" + "W" * 29, "Ivy"]))
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("records")
    with Site(folder, DATABASE_URL=postgres.new_database()).migrated().serving() as site:
        site.manage("shell", "-c", PLAY)
        yield site


@pytest.fixture
def saved(site, tmp_path):
    file = tmp_path / "game.html"
    with site.get("/games/the-inn/export.html") as download:
        file.write_bytes(download.read())
    return file.as_uri()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_records_fit_a_phone_and_pass_axe(new_page, site, saved, theme):
    page = new_page(color_scheme=theme, viewport=PHONE)
    paths = ("/games/the-inn/story/", f"/people/Hal{'W' * 29}/", "/people/Gwen/", "/api/")
    paths += ("/standings/", "/finished/")
    for url in (*(site.url + path for path in paths), saved):
        assert page.goto(url).ok
        page.evaluate("document.querySelectorAll('main details').forEach(d => d.open = true)")
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_saved_game_works_with_no_script_and_no_network(new_page, saved):
    page = new_page(java_script_enabled=False, offline=True)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(saved)
    page.get_by_role("link", name="Read Night 1 in the thread").click()
    expect(page.locator(".post:target")).to_contain_text("Night 1 begins")
    expect(page.locator(".post:target")).to_be_in_viewport()
    assert asked == [saved]


def test_downloads_give_their_connections_back_to_the_pool(site):
    for _ in range(25):
        with site.get("/games/the-inn/export.json") as download:
            assert json.load(download)["format_version"] == 1
    assert "Warning" not in site.log_text()

import pytest
from playwright.sync_api import sync_playwright

from tests.support.programs import require
from tests.support.site import Site


# Not for the whole run: Playwright keeps an event loop going, which breaks the async tests.
@pytest.fixture(scope="module")
def browser():
    chromium = require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. Takes the options of Playwright's new_context."""
    contexts = []

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture(scope="module")
def embedded_site(tmp_path_factory):
    """`mafiasite serve` alone, on SQLite."""
    with Site(tmp_path_factory.mktemp("embedded")).serving() as site:
        yield site


@pytest.fixture(scope="module")
def full_site(tmp_path_factory, postgres, redis_url):
    """`mafiasite serve`, a Celery worker and beat, on PostgreSQL and Redis."""
    site = Site(
        tmp_path_factory.mktemp("full"), DATABASE_URL=postgres.new_database(), REDIS_URL=redis_url
    )
    with site.serving():
        yield site

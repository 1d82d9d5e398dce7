import re
import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from tests.support.people import Person
from tests.support.programs import require
from tests.support.site import Site
from tests.support.visitor import Visitor

FLAGS = [
    "--disable-gpu",
    # No page lives long enough to repay optimising its scripts, or collecting its garbage often.
    "--js-flags=--no-opt --no-maglev"
    " --min-semi-space-size=32 --single-threaded-gc --no-flush-bytecode",
]
# With no other game, a test's SQL need not say which it means.
DEMO_ALONE = """
from django.core.management import call_command
call_command("demo")
Game.objects.exclude(slug="demo").delete()
"""


# Not for the whole run: Playwright keeps an event loop going, which breaks the async tests.
@pytest.fixture(scope="module")
def browser():
    # The shell draws no window furniture, so a table full of players runs much faster.
    chromium = shutil.which("chromium-headless-shell") or require("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser):
    """Opens a page with cookies of its own. Takes the options of Playwright's new_context."""
    contexts, violations = [], []

    def note_violation(message):
        if re.search("Content.Security.Policy", message.text):
            violations.append(f"{message.location['url']}: {message.text}")

    def open_page(**options):
        contexts.append(browser.new_context(**options))
        contexts[-1].on("console", note_violation)
        return contexts[-1].new_page()

    open_page.violations = violations
    yield open_page
    for context in contexts:
        context.close()
    assert not violations, "A page broke the content security policy"


@pytest.fixture(scope="package")
def shared_site(tmp_path_factory):
    """Starting a site takes seconds, so files share one, and only its database is new."""
    with Site(tmp_path_factory.mktemp("embedded")).migrated().serving() as site:
        empty = site.copy_database()
        printed = site.manage("shell", "-c", DEMO_ALONE)
        yield SimpleNamespace(site=site, empty=empty, demo=site.copy_database(), printed=printed)


@pytest.fixture(scope="module")
def embedded_site(shared_site):
    """`mafiasite serve` alone, on SQLite."""
    shared_site.site.put_back(shared_site.empty)
    return shared_site.site


@pytest.fixture(scope="module")
def full_site(tmp_path_factory, postgres, redis_url):
    """`mafiasite serve`, a Celery worker and beat, on PostgreSQL and Redis."""
    site = Site(
        tmp_path_factory.mktemp("full"), DATABASE_URL=postgres.new_database(), REDIS_URL=redis_url
    )
    with site.migrated().serving():
        yield site


@pytest.fixture
def demo(shared_site, embedded_site, new_page):
    """Logs in as the nth living holder of a role, in a fresh demo game."""
    embedded_site.put_back(shared_site.demo)
    printed = shared_site.printed
    password = re.search(r"password (\S+)", printed)[1]
    accounts = re.findall(r"^  (.+?)  +(.+)(?<!\(dead\))$", printed, re.MULTILINE)

    def person(role=None, nth=0, **options):
        one = Person(new_page(**options), embedded_site)
        one.game = f"{embedded_site.url}/games/demo/"
        if role:
            one.name = [name for name, held in accounts if held.startswith(role)][nth]
            session = Visitor(embedded_site).log_in(one.name, password).cookies["sessionid"]
            cookie = {"name": "sessionid", "value": session.value, "url": embedded_site.url}
            one.page.context.add_cookies([cookie | {"httpOnly": True, "sameSite": "Lax"}])
        return one

    return person

import re
from contextlib import ExitStack

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE
from tests.support.pictures import plain_picture
from tests.support.site import PASSWORD, Site

pytestmark = pytest.mark.before_release

NAME = "The Honourable Society of Night Growers"


def two_web_processes(stack, folder, **environment):
    sites = [Site(folder / name, MAFIASITE_SECRET_KEY="k" * 50, **environment) for name in "ab"]
    for site in sites:
        site.folder.mkdir()
        site.migrated()
    for site in sites:
        site._running = stack
        site.start("web")
    return sites


def test_an_operator_brands_a_new_site_and_another_process_follows(
    tmp_path, postgres, redis_url, new_page
):
    with ExitStack() as stack:
        one, two = two_web_processes(
            stack, tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis_url
        )
        link, other = (re.search(r"http\S+#\w+", site.log_text())[0] for site in (one, two))
        code = link.partition("#")[2]
        assert other.endswith(code)

        page, asked = new_page(**PHONE), []
        page.on("request", lambda sent: asked.append(f"{sent.url} {sent.headers.get('referer')}"))
        page.goto(link)
        page.get_by_label("Your name").fill("Olive")
        for label in ("Password", "Password again"):
            page.get_by_label(label, exact=True).fill(PASSWORD)
        page.get_by_role("button", name="Make me the admin").click()
        page.wait_for_url("**/admin/branding/branding/")
        assert code not in "".join(asked)

        page.get_by_label("Name", exact=True).fill(NAME)
        page.get_by_label("Accent colour").fill("#ffff00")
        page.get_by_label("Announcement").fill("Read [the rules](/rules/).")
        logo = {"name": "a.png", "mimeType": "image/png", "buffer": plain_picture(size=(900, 100))}
        page.get_by_label("Logo").set_input_files(logo)
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_text("are saved")).to_be_visible()

        visitor = new_page(java_script_enabled=False, **PHONE)
        assert visitor.goto(other).status == 410
        for _ in range(100):
            if NAME in visitor.title():
                break
            visitor.wait_for_timeout(100)
            visitor.reload()
        assert NAME in visitor.title()
        visitor.locator(".site-nav summary").click()
        visitor.locator(".site-nav").get_by_role("link", name="Table mode").click()
        visitor.wait_for_url("**/table/")

        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            page.goto(two.url)
            page.locator(".site-nav summary").click()
            expect(page.get_by_role("link", name="Join a game")).to_be_in_viewport(ratio=1)
            assert page.locator(".wordmark img").evaluate("logo => logo.naturalWidth") == 256
            assert page.locator(".site-header").bounding_box()["height"] < 60
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            found = Axe().run(page)
            assert found.violations_count == 0, found.generate_report()

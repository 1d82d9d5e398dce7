"""The real processes, with a real browser and a real mail server."""

import re
import threading

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import PASSWORD, Site

START = f"""
from mafiasite.accounts.models import User
from tests.support.cast import Cast
User.objects.create_user("Cat", "cat@example.org", {PASSWORD!r})
cast = Cast()
cast.say("Ann", "@Cat")
cast.vote("Cat", "Bob")
cast.say("Gwen", "Hello", "host-3")
"""


def start_game(site, smtp):
    """Waits for the four mails that it sends to Cat."""
    arrivals = threading.Semaphore(0)
    smtp.on_mail = arrivals.release
    site.manage("shell", "--command", START)
    assert all(arrivals.acquire(timeout=60) for _ in range(4)), site.log_text()


def test_a_site_with_celery_delivers_mail(tmp_path, smtp, postgres, redis_url):
    services = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis_url}
    site = Site(tmp_path, **services)
    start = site._start

    def start_with_mail_after_the_web(*args):
        start(*args)
        site.env["EMAIL_URL"] = f"smtp://127.0.0.1:{smtp.port}"

    # The web process gets no mail server, so only Celery can have sent what arrives.
    site._start = start_with_mail_after_the_web
    with site.migrated().serving():
        start_game(site, smtp)


@pytest.mark.before_release
def test_the_pages_are_accessible_fit_a_phone_and_need_no_javascript(tmp_path, smtp, new_page):
    with Site(tmp_path, EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}").migrated().serving() as site:
        start_game(site, smtp)
        page = new_page(java_script_enabled=False)
        page.goto(f"{site.url}/inbox/settings/")
        page.get_by_label("Name").fill("Cat")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Log in").click()
        expect(page.get_by_role("link", name="Inbox 4 unread")).to_be_visible()
        page.get_by_label("Email: A game starts").uncheck()
        page.get_by_role("button", name="Save").click()
        page.get_by_role("button", name="Make my calendar address").click()
        expect(page.get_by_label("Email: A game starts")).not_to_be_checked()

        unsubscribe = re.search(r"/unsubscribe/\S+", smtp.mails[0].get_content())[0]
        cookies = page.context.storage_state()
        for scheme in ("light", "dark"):
            site.sql("UPDATE inbox_note SET read = (kind = 'start')")
            phone = {"width": 360, "height": 740}
            page = new_page(storage_state=cookies, color_scheme=scheme, viewport=phone)
            for path in ("/inbox/settings/", unsubscribe, "/inbox/"):
                page.goto(site.url + path)
                results = Axe().run(page)
                assert results.violations_count == 0, results.generate_report()
                assert page.evaluate("document.documentElement.scrollWidth") <= phone["width"]

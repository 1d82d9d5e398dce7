import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.site import register

PHONE = {"width": 360, "height": 740}


def test_sign_up_guesses_the_time_zone(new_page, embedded_site):
    page = new_page(timezone_id="America/Sao_Paulo")
    register(page, embedded_site, "João")
    page.goto(f"{embedded_site.url}/accounts/settings/")
    expect(page.get_by_label("Time zone")).to_have_value("America/Sao_Paulo")


def test_signing_up_and_logging_out_need_no_javascript(new_page, embedded_site):
    page = new_page(java_script_enabled=False)
    register(page, embedded_site, "Mrs Plain")
    page.locator(".menu summary").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("link", name="Log in").first).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_account_pages_are_accessible_and_fit_a_phone(new_page, embedded_site, scheme):
    page = new_page(color_scheme=scheme, viewport=PHONE)

    def check(*paths):
        for path in paths:
            page.goto(f"{embedded_site.url}/accounts/{path}/")
            results = Axe().run(page)
            assert results.violations_count == 0, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    check("signup", "login", "password/reset", "missing")
    register(page, embedded_site, f"Wolfgang Maximilian of the {scheme}")
    check("settings", "password/change", "logout")

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import Person
from tests.support.site import PASSWORD, register

PHONE = {"width": 360, "height": 740}


def test_sign_up_guesses_the_time_zone(new_page, embedded_site):
    page = new_page(timezone_id="America/Sao_Paulo")
    register(page, embedded_site, "João")
    page.goto(f"{embedded_site.url}/accounts/settings/")
    expect(page.get_by_label("Time zone")).to_have_value("America/Sao_Paulo")


def test_the_login_form_leads_to_the_lobby(new_page, embedded_site):
    register(new_page(), embedded_site, "Returner")
    person = Person(new_page(), embedded_site)
    person.log_in("Returner", PASSWORD)
    expect(person.page).to_have_url(f"{embedded_site.url}/")
    person.sees("Returner", ".menu")
    assert person.errors == []


def test_the_greeting_does_not_cover_the_menu_on_a_phone(new_page, embedded_site):
    page = new_page(viewport=PHONE)
    register(page, embedded_site, "Newcomer")
    page.locator(".menu summary").click()
    covering = page.locator(".messages .notice").evaluate(
        """notice => {
            notice.style.pointerEvents = "auto";  // Or elementFromPoint would look through it.
            const box = notice.getBoundingClientRect();
            const menu = document.querySelector(".menu-items");
            const x = menu.getBoundingClientRect().left + 20;
            return !menu.contains(document.elementFromPoint(x, box.top + box.height / 2));
        }"""
    )
    assert not covering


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


def test_the_admin_needs_nothing_inline_and_an_inline_script_is_caught(embedded_site, new_page):
    page = new_page()
    register(page, embedded_site, "Sam")
    embedded_site.sql("UPDATE accounts_user SET is_staff = %s", [True])
    page.goto(f"{embedded_site.url}/admin/")
    lists = page.locator("#content-main th a").evaluate_all("all => all.map(a => a.href)")
    assert len(lists) >= 3
    for url in lists:
        page.goto(url)
        if (rows := page.locator("#result_list tbody th a")).count():
            with page.expect_navigation():
                rows.first.click()
    assert not new_page.violations

    with page.expect_console_message():
        page.evaluate("""() => document.body.append(
            Object.assign(document.createElement("script"), { text: "window.ran = true" }))""")
    assert page.evaluate("window.ran") is None
    assert "script-src" in new_page.violations.pop()

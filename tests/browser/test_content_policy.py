"""`new_page` fails every browser test that breaks the policy. These cover what the others miss."""

from tests.support.site import register


def test_the_admin_needs_nothing_inline_and_an_inline_script_is_caught(embedded_site, new_page):
    page = new_page()
    register(page, embedded_site, "Sam")
    embedded_site.sql("UPDATE accounts_user SET is_staff = %s", [True])
    embedded_site.manage("demo")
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

"""The host's dashboard and activity pages of the demo game, on a phone."""

from axe_playwright_python.sync_playwright import Axe

from tests.support.people import PHONE, menu_of


def test_a_post_reaches_the_open_dashboard_and_can_be_struck(demo):
    host, player = demo("Host", **PHONE), demo("Mafia", **PHONE)
    host.open("host/")
    host.sees("wrote to you", "#host_tasks")
    player.open()
    before = int(player.page.locator("#allowance strong").inner_text().split()[0])
    player.say("Only here to make up the numbers.")
    player.sees(f"{before + 1} of 20", "#allowance")
    host.sees(f"{before + 1} of 20 posts", f"#desk li:has(.name:text-is('{player.name}'))")

    host.open()
    post = host.page.locator(".post:has([data-tool=strike])").last
    menu_of(post).get_by_role("link", name="Filler?").click()
    host.press("Strike as filler", host.page.locator(".post:target"))
    host.sees("Let it count")
    player.sees(f"{before} of 20", "#allowance")

    for person, path in [(host, "host/"), (host, "host/activity/"), (player, "away/")]:
        person.open(path)
        assert person.page.evaluate("document.documentElement.scrollWidth") <= 360, path
        found = Axe().run(person.page)
        assert found.violations_count == 0, f"{path}\n{found.generate_report()}"

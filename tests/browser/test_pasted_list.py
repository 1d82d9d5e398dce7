"""Players first, then a list from a forum post, then roles by hand: on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release

POST = """[b]Mini 12: The Harbour[/b]
[list=1][*]Marlow, [color=green]Town Neopolitan[/color], killed Night 1
[*]Quill, [color=green]Town Lighthouse Keeper[/color]
[*]Basil, [color=red]Mafia Goon[/color], lynched Day 2
[*]Wren, [color=green]Vanilla Townie[/color][/list]"""


def check(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name).first.click()


def test_a_pasted_list_becomes_the_game_of_those_who_came(embedded_site, new_page):
    host = Person(new_page(**PHONE), embedded_site, "Hostess")
    players = [Person(new_page(), embedded_site, name) for name in ("Una", "Vic", "Wyn", "Xia")]
    page = host.page
    page.goto(f"{embedded_site.url}/host/new/")
    page.get_by_label("Title").fill("The Harbour")
    page.get_by_role("radio", name="Classic (5 to 20").check()
    page.get_by_label("How many players?").fill("6-8")
    host.sees("Fits itself to those who join", "#setup-preview")
    check(page)
    page.get_by_role("radio", name="No setup yet").check()
    page.get_by_label("How many players?").fill("4 to 6")
    page.get_by_text("More choices").click()
    page.get_by_label("I assign the roles by hand").check()
    host.press("Open sign-ups")
    host.game = page.url.removesuffix("host/")
    for player in players:
        player.join(host.game)
    una = players[0]
    una.sees("Setup to come", "#rules_post")
    host.sees("4 players are enough")
    check(page)

    follow(page, "Paste a role list")
    page.get_by_label("The list, as it stands").fill(POST)
    host.press("Read the list")
    host.sees("2 lines need your answer")
    host.sees("Left out: “Basil”, “lynched Day 2”")
    page.get_by_role("radio", name="Neapolitan").check()
    keeper = page.get_by_role("group", name="Town Lighthouse Keeper")
    keeper.get_by_role("radio", name="A role that I rule").check()
    keeper.get_by_label("What its card says").fill("Shine your lamp on one player.")
    check(page)
    host.press("Use it in the game")
    una.sees("The setup has arrived. Its list of roles is secret.")

    follow(page, "Assign the roles and start")
    page.get_by_label("Una").select_option(label="Town Lighthouse Keeper")
    page.once("dialog", lambda leaving: leaving.accept())
    page.reload()  # The pick outlasts it.
    check(page)
    host.press("Start the game")
    una.sees("claims no fair deal")
    una.open("role/")
    una.sees("Shine your lamp on one player.")
    assert [error for person in (host, *players) for error in person.errors] == []


def test_without_scripts_a_list_is_hosted_and_a_search_loses_no_change(embedded_site, new_page):
    host = Person(new_page(java_script_enabled=False, **PHONE), embedded_site, "Plain")
    page = host.page
    page.goto(f"{embedded_site.url}/host/new/")
    follow(page, "Paste a role list")
    page.get_by_label("The list, as it stands").fill("# Small Town\n- 5 VTs\n- Cop\n- Goon x2")
    host.press("Read the list")
    host.sees("“Small Town” is ready for 8 players.")
    host.press("Host it")
    host.press("Open sign-ups")
    follow(page, "Change rules and roles")
    page.get_by_label("Flips").select_option("side")
    page.get_by_label("Find a rule or a role").fill("self")
    host.press("Search")
    host.sees("1 change on this page is not saved yet.")
    page.locator("#found").get_by_label("Self-votes").click()
    host.press("Save now")
    follow(page, "Rules")
    host.sees("Flips: Mafia or not")
    host.sees("Self-votes: ")

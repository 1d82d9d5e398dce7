"""An unlisted, anonymous game from its setup to the check of its deal."""

import pytest
from playwright.sync_api import expect

from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release


def test_a_sealed_anonymous_game_by_invitation(embedded_site, new_page):
    host = Person(new_page(), embedded_site, "Hostess")
    players = [Person(new_page(**PHONE), embedded_site, name) for name in ("Una", "Vic", "Wyn")]
    page = host.page
    page.goto(f"{embedded_site.url}/host/new/")
    page.get_by_label("Title").fill("Masks")
    assert 1 < page.get_by_role("radio").count() < 10
    page.get_by_role("radio", name="City (3 to 30").check()
    page.get_by_label("How many players?").fill("3")
    host.sees("City 3", "#setup-preview")
    host.sees("1 × Courtesan", "#setup-preview")
    page.get_by_text("More choices").click()
    page.get_by_label("Unlisted").check()
    page.get_by_label("Anonymous").check()
    host.press("Open sign-ups")
    host.game = page.url.removesuffix("host/")

    host.open("host/joining/")
    page.get_by_label("Sign-up questions").fill("When are you online?")
    page.get_by_label("Players confirm their roles").check()
    host.sees("Aliases")
    host.press("Save")
    host.sees("Unlisted, open entry, aliases, 1 question")
    link = page.locator("a[href*='/invitation/']").inner_text()

    for player in players:
        player.game = host.game
        player.page.goto(link)
        player.press("Open the game")
        player.table().get_by_role("link", name="Join as a player").click()
        player.page.get_by_label("When are you online?").fill("Evenings")
        player.press("Sign me up")
    una = players[0]
    una.wait_until_live()
    host.open("host/rules/")
    page.get_by_label("Flips").select_option("role")
    host.press("Save rules and roles")
    una.sees("Flips: The role (usually Nothing)", "#rules_post")

    host.press("Start the game")
    for player in players:
        player.sees("to confirm")  # Their open page goes to the thread by itself.
        player.wait_until_live()
        player.open("role/")
        player.sees("to confirm")
        player.press("I have read my role", player.page.locator("#card"))
    una.open()
    una.sees("Everyone has confirmed.")
    expect(una.page.locator("main")).not_to_contain_text("Vic")

    host.open("host/")
    host.press("Call a draw")
    host.press("Yes, do it")
    una.sees("was Vic")
    una.page.get_by_role("link", name="Check the deal and every draw").click()
    una.sees("Verified, with luck from 3 players.")
    una.sees("This browser remembers sending that luck, and seeing that hash.")
    assert [error for person in (host, *players) for error in person.errors] == []

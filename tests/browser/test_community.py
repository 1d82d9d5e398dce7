"""A community moves in: from an empty site to a game that announces itself and starts when full."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.discord import Discord
from tests.support.login_provider import OpenIDProvider
from tests.support.people import PHONE, Person
from tests.support.pictures import plain_picture
from tests.support.site import PASSWORD, Site

NAME = "The Night Growers"


@pytest.fixture
def discord(tmp_path):
    stand_in = Discord(tmp_path)
    yield stand_in
    stand_in.shut()


@pytest.fixture
def site(tmp_path, discord):
    with OpenIDProvider() as forum:
        site = Site(tmp_path, **forum.environment, **discord.environment)
        site.env["MAFIASITE_URL"] = site.url
        with site.migrated().serving():
            yield site


def choose_a_password(page):
    for label in ("Password", "Password again"):
        page.get_by_label(label, exact=True).fill(PASSWORD)


def through_the_forum(person, button, who):
    person.page.get_by_role("button", name=f"{button} with The Forum").click()
    person.page.get_by_label("Who are you?").fill(who)
    person.press("Allow")


def becomes_the_admin(admin):
    admin.page.goto(re.search(r"http\S+#\w+", admin.site.log_text())[0])
    admin.page.get_by_label("Your name").fill("Olive")
    choose_a_password(admin.page)
    admin.press("Make me the admin")


def brands_the_site(admin):
    page = admin.page
    page.get_by_label("Name", exact=True).fill(NAME)
    page.get_by_label("Accent colour").fill("#006400")
    page.get_by_label("Front-page text").fill("We have played **since the first frost**.")
    page.get_by_label("Announcement").fill("Claim your name by Friday.")
    logo = {"name": "a.png", "mimeType": "image/png", "buffer": plain_picture(size=(64, 64))}
    page.get_by_label("Logo").set_input_files(logo)
    admin.press("Save")
    page.goto(f"{admin.site.url}/admin/branding/page/add/")
    page.get_by_label("Title").fill("House rules")
    page.get_by_label("Text").fill("Play to win.")
    admin.press(re.compile("^Save$"))


def holds_names(admin, *names):
    """Returns the claim links in the downloaded file, by name."""
    admin.page.goto(f"{admin.site.url}/admin/accounts/claim/add/")
    admin.page.get_by_label("Names").fill("\n".join(names))
    admin.press("Hold these names")
    with admin.page.expect_download() as download:
        admin.page.get_by_role("link", name="Download all unused links").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row["claim link"] for row in csv.DictReader(file)}


def test_a_community_moves_in_and_its_first_game_starts_by_itself(site, discord, new_page):
    admin = Person(new_page(), site)
    becomes_the_admin(admin)
    brands_the_site(admin)
    links = holds_names(admin, "Old Tom", "Zoë")
    admin.page.goto(f"{site.url}/admin/discord/webhook/add/")
    admin.page.get_by_label("Webhook URL").fill(discord.webhook("site"))
    admin.press("Save")

    tom, zoe, newt = (Person(new_page(**PHONE), site) for _ in range(3))
    newt.page.goto(site.url)
    expect(newt.page).to_have_title(re.compile(f"{NAME}$"))
    newt.sees("since the first frost")
    newt.sees("Claim your name by Friday.", ".announcement")
    expect(newt.page.locator(".wordmark img")).to_have_attribute("src", re.compile("logo.webp"))
    expect(newt.page.locator("main .button.primary").first).to_have_css(
        "background-color", "rgb(0, 100, 0)"
    )
    newt.page.locator("footer").get_by_role("link", name="House rules").click()
    newt.sees("Play to win.")

    # The forum calls this newcomer Old Tom too, which gives them no right to the name.
    newt.page.get_by_role("link", name="Log in").click()
    through_the_forum(newt, "Log in", "Old Tom")
    newt.press("Create account")
    newt.sees("is held for a member")
    newt.page.get_by_label("Name").fill("Newt")
    newt.press("Create account")
    newt.sees("Newt", ".menu-label")

    zoe.page.goto(links["Zoë"])
    choose_a_password(zoe.page)
    zoe.press("Create account")
    zoe.sees("Zoë", ".menu-label")

    tom.page.goto(links["Old Tom"])
    through_the_forum(tom, "Claim it", "tom99")
    tom.press("Create account")
    tom.sees("Old Tom", ".menu-label")
    tom.page.context.clear_cookies()
    assert tom.page.goto(links["Old Tom"]).status == 404

    admin.host("First Frost", "classic-5")
    admin.page.get_by_role("link", name="Plan the start").click()
    admin.page.get_by_label("As soon as the last seat is taken").check()
    admin.press("Save")
    for _ in range(200):
        if discord.texts("site"):
            break
        admin.page.wait_for_timeout(100)
    (news,) = discord.texts("site")
    assert "First Frost" in news
    assert "Sign-ups are open." in news

    tom.page.goto(re.search(r"http://[^\s>)]+", news)[0])
    assert tom.page.url.startswith(admin.game)
    tom.page.locator(".site-nav").get_by_role("link", name="Log in").click()
    through_the_forum(tom, "Log in", "tom99")
    assert tom.page.url.startswith(admin.game)
    tom.sees("Old Tom", ".menu-label")

    players = [tom, zoe, newt, *(Person(new_page(), site, name) for name in ("Wren", "Pike"))]
    for player in players:
        player.join(admin.game)
    for player in players:
        player.read_role()
    assert sorted(player.side for player in players) == ["Mafia", *["Town"] * 4]
    assert not [error for person in (admin, *players) for error in person.errors]
    assert "Traceback" not in site.log_text()

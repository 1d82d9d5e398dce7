"""A made room comes and goes on pages that are open, and a roll reaches every reader."""

import pytest
from playwright.sync_api import expect

from tests.support.people import PHONE

pytestmark = pytest.mark.before_release


def test_a_room_comes_and_goes_live(demo):
    host = demo("Host")
    member, newcomer = demo("Vanilla Town", **PHONE), demo("Vanilla Town", 1)
    member.open()
    newcomer.open()
    host.open("host/rooms/")
    host.page.get_by_label("Name", exact=True).fill("The Lodge")
    host.page.get_by_label(member.name).check()
    host.press("Make the room")
    host.press("Yes, do it")
    member.tab("The Lodge")
    member.say("Owls at noon")
    expect(newcomer.page.locator("#tabs")).not_to_contain_text("The Lodge")

    host.page.get_by_role("link", name="Change The Lodge").click()
    host.page.get_by_label(newcomer.name).check()
    host.press("Save the room")
    host.press("Yes, do it")
    member.sees("This room has new members")
    member.tab("The Lodge")
    newcomer.tab("The Lodge")
    newcomer.say("Larks at dusk")
    member.sees("Larks at dusk")
    expect(newcomer.page.locator("main")).not_to_contain_text("Owls")

    host.page.get_by_role("link", name="Change The Lodge").click()
    host.page.get_by_label(member.name).uncheck()
    host.page.set_viewport_size(PHONE["viewport"])
    host.press("Save the room")
    host.press("Yes, do it")
    member.sees("You can no longer read this room")
    expect(member.page.locator("#posts")).not_to_contain_text("Larks")


def test_a_roll_is_pushed_to_each_reader_with_only_their_own_links(demo):
    roller, onlooker = demo("Vanilla Town", **PHONE), demo()
    roller.open()
    onlooker.open()
    roller.say("/roll 2d6\n/pick tea, coffee")
    for reader in (roller, onlooker):
        expect(reader.page.locator(".post").last).to_contain_text("/pick tea, coffee → ")
    expect(onlooker.page.locator("[data-tool]")).to_have_count(0)
    expect(roller.page.locator(".post").nth(-2).locator("[data-tool=report]")).to_have_count(1)
    expect(roller.page.locator("[data-tool=hide]")).to_have_count(0)

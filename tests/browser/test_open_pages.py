"""A page that stays open while its reader's place in the game changes."""

import re

from playwright.sync_api import expect

from tests.support.people import time_passes


def look_again(person):
    person.page.evaluate("document.dispatchEvent(new Event('stale'))")


def test_posts_that_were_watched_are_read_even_before_the_page_has_reported_them(demo):
    reader, poster = demo("Vanilla Town", 0), demo("Vanilla Town", 1)
    reader.open("#end")
    reader.press("Mark all as read")
    reader.wait_until_live()
    reader.page.context.route("**/read/", lambda route: route.abort())
    poster.open()
    poster.say("Watched as it came")
    reader.sees("Watched as it came")
    lobby = reader.page.context.new_page()
    lobby.goto(reader.site.url)
    expect(lobby.locator("#mine")).to_contain_text("Playing")
    expect(lobby.locator("#mine")).not_to_contain_text("unread")


def test_a_room_and_the_post_box_come_back_with_the_seat(demo, embedded_site):
    mafioso = demo("Mafia")
    ((seat, user),) = embedded_site.sql(
        "SELECT id, user_id FROM games_player WHERE name = %s", [mafioso.name]
    )

    def seated(holder):
        embedded_site.sql("UPDATE games_player SET user_id = %s WHERE id = %s", [holder, seat])
        look_again(mafioso)

    mafioso.open("rooms/mafia/")
    seated(None)
    expect(mafioso.page.locator("#lost")).to_be_visible()
    seated(user)
    expect(mafioso.page.locator("#lost")).to_be_hidden()
    expect(mafioso.page.locator(".post").first).to_be_visible()

    seated(None)
    mafioso.open()
    expect(mafioso.page.locator("#text")).to_have_count(0)
    seated(user)
    expect(mafioso.page.locator("#text")).to_be_visible()
    assert not mafioso.errors


def test_a_line_in_a_private_chat_raises_its_count_without_asking_the_server(demo):
    speaker, reader = demo("Mafia", 0), demo("Mafia", 1)
    reader.open("rooms/mafia/")
    with reader.page.expect_request_finished(lambda request: "/live/" in request.url):
        reader.open()
    speaker.open("rooms/mafia/")
    count, asked = reader.page.locator('#tabs [data-room="mafia"] .unread'), []
    before = int(count.text_content().split()[0])
    reader.page.on("request", lambda request: asked.append(request.url))
    speaker.say("One")
    speaker.say("Two")
    expect(count).to_have_text(f"{before + 2} unread")
    assert not [url for url in asked if "/live/" in url]


def test_new_forms_do_not_wait_behind_a_look_that_is_never_answered(demo, embedded_site):
    player = demo("Mafia", 1)
    player.page.route(re.compile("look=yes"), lambda _: None)
    with player.page.expect_request(re.compile("look=yes")):
        player.open()
    time_passes(embedded_site, player.game)
    expect(player.page.locator("#gang_kill-1")).to_be_visible()

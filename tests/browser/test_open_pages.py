"""A page that stays open while its reader's place in the game changes."""

from playwright.sync_api import expect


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

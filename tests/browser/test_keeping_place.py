"""A reader who is far behind keeps their place, and has read only what was on screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.people import PHONE, menu_of

POSTS = 312
THREAD = "(SELECT id FROM games_room WHERE key = 'thread')"


@pytest.fixture
def behind(demo, embedded_site):
    """The demo game, in which one post has been repeated until the thread is long."""
    sql = embedded_site.sql
    names = [row[1] for row in sql("PRAGMA table_info(games_post)")]
    columns = ", ".join(f'"{name}"' for name in names if name not in ("id", "number"))
    sql(
        "WITH RECURSIVE more(n) AS (SELECT last_number + 1 FROM games_room WHERE key = 'thread'"
        f" UNION SELECT n + 1 FROM more WHERE n < {POSTS})"
        f" INSERT INTO games_post (number, {columns}) SELECT n, {columns} FROM more, games_post"
        f" WHERE room_id = {THREAD} AND number = 2"
    )
    sql(f"UPDATE games_room SET last_number = {POSTS} WHERE key = 'thread'")
    sql("DELETE FROM games_readmark")
    return demo


def read_down_to(page, number):
    page.evaluate(
        """async (id) => {
            const post = document.getElementById(id);
            while (post.getBoundingClientRect().top > 150) {
                scrollBy(0, Math.min(400, post.getBoundingClientRect().top - 149));
                await new Promise(requestAnimationFrame);
            }
        }""",
        f"p{number}",
    )


def top(page, number):
    return page.locator(f"#p{number}").bounding_box()["y"]


def last_in_view(page):
    return page.evaluate(
        """Number([...document.querySelectorAll("#posts > .post > .prose")]
            .findLast((words) => words.getBoundingClientRect().bottom <= innerHeight + 1)
            .parentElement.id.slice(1))"""
    )


def unread_in_lobby(reader):
    lobby = reader.page.context.new_page()
    lobby.goto(reader.site.url)
    count = re.search(r"(\d+) unread", lobby.locator("#mine").inner_text())
    lobby.close()
    return int(count[1]) if count else 0


def test_back_a_reload_and_every_button_return_to_the_same_post(behind):
    reader = behind("Vanilla Town", 0, **PHONE)
    page, reports = reader.page, []
    page.on("request", lambda request: request.url.endswith("/read/") and reports.append(request))
    reader.open()
    read_down_to(page, 30)
    place, seen = pytest.approx(top(page, 30), abs=1), last_in_view(page)
    assert len(reports) <= 2, "not one for each post"

    def is_back():
        reader.wait_until_live()
        assert top(page, 30) == place

    page.locator("#p30 .author a").click()
    page.wait_for_url("**/find/**")
    page.go_back()
    is_back()
    page.reload()
    is_back()
    assert unread_in_lobby(reader) == POSTS - seen

    reader.press("Bookmark", menu_of(page.locator("#p30")))
    is_back()
    expect(page.get_by_text("Post #30 is bookmarked.")).to_be_in_viewport()
    page.get_by_role("link", name="Add a note").click()
    reader.press("Save bookmark")
    is_back()
    reader.table().locator("#vote-choice").select_option(index=1)
    reader.press(re.compile("^Vote$"), reader.table())
    is_back()

    page.locator("#p30").get_by_role("link", name="Quote", exact=True).click()
    expect(page.locator("#text")).to_have_value(re.compile("post=30"))
    page.keyboard.type("I agree.")
    page.locator("#send").click()
    expect(page.locator("#text")).to_have_value("")
    is_back()

    reader.tab("Thread")
    expect(page.locator("#unread + .post")).to_have_id(f"p{seen + 1}")
    expect(page.locator("#unread")).to_be_in_viewport()
    assert not reader.errors


def test_a_post_marked_unread_stays_so_with_a_second_tab_open(behind):
    reader = behind("Vanilla Town", 0, **PHONE)
    page, other = reader.page, reader.page.context.new_page()
    other.goto(reader.game)
    reader.open("?page=1")
    read_down_to(page, 12)
    reader.press("Mark unread", menu_of(page.locator("#p12")))
    expect(page.locator("#unread + .post")).to_have_id("p12")
    expect(page.locator("#p12")).to_be_in_viewport()
    page.reload()
    page.go_back()
    read_down_to(other, 20)
    other.goto(reader.site.url)
    assert unread_in_lobby(reader) == POSTS - 11


def test_a_chat_is_read_only_as_far_as_it_was_on_screen(behind, embedded_site):
    embedded_site.sql(
        "UPDATE games_post SET html = %s WHERE room_id IN"
        " (SELECT id FROM games_room WHERE key = 'mafia')",
        ("<p>A long plan.</p>" * 40,),
    )
    reader = behind("Mafia", 0, **PHONE)
    reader.open("rooms/mafia/")
    last = reader.page.locator("#posts > .post").count()
    read_down_to(reader.page, 2)
    reader.tab("Rules")
    expect(reader.page.locator("#tabs [data-room=mafia] .unread")).to_have_text(
        f"{last - 1} unread"
    )


def test_without_javascript_the_sheet_opens_and_a_button_moves_the_mark(behind):
    reader = behind("Vanilla Town", 0, java_script_enabled=False, **PHONE)
    page = reader.page
    page.goto(reader.game)
    reader.press("Mark this page as read")
    reader.press("Mark unread", menu_of(page.locator("#p51")))
    reader.press("Mark this page as read")
    page.goto(f"{reader.game}?page=2")
    reader.press("Mark unread", menu_of(page.locator("#p80")))
    page.goto(reader.game)
    expect(page.locator("#p80")).to_be_in_viewport()

    reader.table().get_by_role("link", name="Close").click()
    expect(page.locator("#table")).to_be_hidden()
    expect(page.locator("#p80")).to_be_in_viewport()
    reader.table().locator("#vote-choice").select_option(index=1)
    reader.press(re.compile("^Vote$"), reader.table())
    expect(page.locator("#p80")).to_be_in_viewport()
    expect(page.locator(".messages .notice")).to_be_in_viewport()


def test_notes_that_are_typed_survive_a_reload_and_stay_with_their_own_bookmark(demo):
    reader = demo("Vanilla Town", 0, **PHONE)
    box = reader.page.locator(".game-main textarea").first
    for path in ("notes/", "notes/?bookmark=thread:2", "notes/?bookmark=thread:3"):
        reader.open(path)
        expect(box).to_have_value("")
        box.fill(f"Typed at {path}")
        reader.page.reload()
        expect(box).to_have_value(f"Typed at {path}")


def test_an_inbox_that_has_been_shown_is_read(demo):
    reader = demo("Vanilla Town", 0)
    page, count = reader.page, reader.page.locator(".inbox-link .unread")
    page.goto(reader.site.url)
    expect(count).to_be_visible()
    page.locator(".inbox-link").click()
    expect(page.locator(".entries .new").first).to_be_visible()
    expect(count).to_have_count(0)
    page.reload()
    expect(page.locator(".entries .new")).to_have_count(0)

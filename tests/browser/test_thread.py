"""Reading and writing in the demo game's thread, by mouse, thumb and keyboard."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, menu_of, time_passes


def test_quotes_mentions_a_preview_and_a_vote_make_one_post(demo):
    writer, named = demo("Vanilla Town", 0), demo("Mafia", 2)
    writer.open()
    page, box = writer.page, writer.page.locator("#text")
    menu_of(page.locator("#p3")).get_by_role("button", name="Multi-quote").click()
    page.locator("#p2").get_by_role("link", name="Quote", exact=True).click()
    expect(box).to_have_value(re.compile(r"post=2\].*post=3\]", re.DOTALL))
    page.locator("#p4 .prose").evaluate(
        """prose => {
            const text = prose.querySelector("p").firstChild;
            getSelection().setBaseAndExtent(text, 0, text, 11);
        }"""
    )
    page.get_by_role("button", name="Quote selection").click()
    expect(box).to_have_value(re.compile(r"post=4\]\nCan we skip\n\[/quote\]"))
    assert page.locator("#verdict").inner_text() == "", "the quoted vote does not count"

    box.press_sequentially(f"||Psst|| @{named.name[:2].lower()}")
    page.locator("#suggestions").get_by_role("button", name=named.name).click()
    box.press_sequentially(f"\n[b]Vote: {named.name.lower()}[/b]")
    writer.sees(f"This votes for {named.name}.", "#verdict")
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview blockquote")).to_have_count(3)
    page.locator("#send").click()

    post = page.locator("#posts > .post", has_text="Psst")
    expect(post.locator(".counted")).to_have_text(f"Vote: {named.name}")
    expect(post.locator(".mention")).to_have_text(f"@{named.name}")
    expect(post.locator(".spoiler")).to_have_css("color", "rgba(0, 0, 0, 0)")
    post.locator("cite a").first.click()
    expect(page).to_have_url(re.compile("#p2$"))
    named.page.goto(f"{named.site.url}/inbox/")
    named.sees(f"{writer.name} voted for you")


def test_new_posts_move_neither_a_reader_nor_a_writer(demo):
    reader, poster = demo("Vanilla Town", 0, **PHONE), demo("Vanilla Town", 1)
    reader.open()
    poster.open()

    def top(selector):
        return reader.page.locator(selector).bounding_box()["y"]

    reader.page.locator("#p9").scroll_into_view_if_needed()
    before = top("#p9")
    poster.say("While you read")
    reader.sees("While you read")
    assert top("#p9") == before

    reader.page.locator("#text").press_sequentially("Half a thou")
    before = top("#text")
    poster.say("While you write")
    reader.sees("While you write")
    assert top("#text") == pytest.approx(before, abs=1)
    reader.page.keyboard.type("ght")
    expect(reader.page.locator("#text")).to_have_value("Half a thought")


def test_a_reader_resumes_isolates_looks_back_and_bookmarks(demo):
    reader, poster = demo("Vanilla Town", 0), demo("Vanilla Town", 1)
    reader.open("#end")
    reader.press("Mark all as read")
    reader.page.goto(reader.site.url)
    poster.open()
    poster.say("Something new")
    reader.page.reload()
    reader.sees("1 unread", "#mine")
    reader.open()
    expect(reader.page.locator("#unread + .post")).to_contain_text("Something new")
    expect(reader.page.locator("#unread")).to_be_in_viewport()

    reader.page.locator("#players").get_by_role("link", name=poster.name).click()
    reader.sees("Something new")
    assert set(reader.page.locator(".post .author").all_text_contents()) == {poster.name}
    reader.open()
    menu_of(reader.page.locator("#p9")).get_by_role("link", name="Tally then").click()
    reader.sees("#9", ".game-main")
    reader.open()
    menu_of(reader.page.locator("#p2")).get_by_role("button", name="Bookmark").click()
    reader.sees("Post #2 is bookmarked.")
    reader.open("notes/")
    reader.sees("Morning, all.")


def test_a_whole_turn_by_keyboard(demo, embedded_site):
    player = demo("Mafia", 1)
    player.open()
    page, keys = player.page, player.page.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(300):
            if page.evaluate("s => document.activeElement.matches(s)", selector):
                return
            keys.press(key)
        pytest.fail(f"{selector} cannot be reached by keyboard")

    def submit():
        with page.expect_navigation():
            keys.press("Enter")
        player.wait_until_live()

    tab_to(".skip-link")
    keys.press("Enter")
    tab_to("a[href='#end']")
    keys.press("Enter")
    tab_to("#text")
    keys.type("No mouse here")
    keys.press("Control+Enter")
    player.sees("No mouse here", "#posts")
    tab_to("#vote-choice")
    keys.press("End")
    keys.press("Tab")
    submit()
    player.sees("You are voting for no elimination", "#move")

    time_passes(embedded_site, player.game)
    player.waits_for("Night 2")
    tab_to("a.todo")
    keys.press("Enter")
    tab_to("#gang_kill-1")
    keys.press("ArrowDown")
    tab_to("[aria-label='Team kill'] button")
    submit()
    player.sees("Standing order", "#move")


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.before_release)])
def test_every_page_fits_a_phone_and_passes_axe(demo, embedded_site, theme):
    """Accounts, inbox, rereading, records and table mode are checked beside their own tests."""
    # The first mafioso leads the vote, and will not see the night.
    mafioso = demo("Mafia", 1, color_scheme=theme, **PHONE)
    host = demo("Host", color_scheme=theme, **PHONE)

    def check(person, url=None):
        page = person.page
        if url:
            page.goto(url)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
        found = Axe().run(page)
        assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"

    for path in ("", "host/new/", "rules/", "rules/ghosts/", "rules/classic/alien/"):
        check(host, f"{embedded_site.url}/{path}")
    for path in ("role/", "rules/", "rooms/signup/", "rooms/mafia/"):
        check(mafioso, mafioso.game + path)
    for phase in ("Day 2", "Night 2"):
        mafioso.open()
        mafioso.waits_for(phase)
        check(mafioso)
        mafioso.table()
        check(mafioso)
        check(host, f"{host.game}host/")
        time_passes(embedded_site, host.game)
    host.waits_for("Day 3")
    host.press("Call a draw")
    check(host)
    host.press("Yes, do it")
    check(host, host.game)
    host.host("Unplayed", "ghosts-6")
    for path in ("host/", "host/rules/", ""):
        check(host, host.game + path)


def test_a_second_tab_leaves_a_draft_alone(demo):
    writer = demo("Vanilla Town")
    other = writer.page.context.new_page()
    other.goto(writer.game)
    writer.open()
    writer.page.locator("#text").fill("A long case")
    with other.expect_response(re.compile("/live/")):
        other.evaluate("document.dispatchEvent(new Event('stale'))")
    other.close()
    writer.open()
    expect(writer.page.locator("#text")).to_have_value("A long case")


def test_a_case_can_be_collected_from_an_isolation(demo):
    reader = demo("Vanilla Town")
    reader.open()
    reader.page.locator("#p4 .author a").click()
    for nth in (0, 1):
        post = reader.page.locator(".post").nth(nth)
        menu_of(post).get_by_role("button", name="Multi-quote").click()
    reader.page.get_by_role("button", name="Insert 2 quotes").click()
    expect(reader.page.locator("#text")).to_have_value(re.compile(r"post=4\].*post=", re.DOTALL))

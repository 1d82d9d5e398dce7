"""Lost, slow and repeated requests in the demo game, and the drafts that outlive them."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.dealt import deal
from tests.support.people import PHONE, time_passes


def stored(site, like):
    rows = site.sql("SELECT source FROM games_post WHERE source LIKE %s ORDER BY id", (like,))
    return [source for (source,) in rows]


class Line:
    """A page's posts and moves. While it is `down`, they arrive or not, and get no reply."""

    def __init__(self, page, *, arrives=True):
        self.down, self.arrives, self.held = True, arrives, []
        page.route(re.compile(r"/games/demo/(rooms/\w+/|vote/|act/|host/notice/)?(\?.*)?$"), self)

    def __call__(self, route):
        if route.request.method != "POST" or not self.down:
            return route.continue_()
        if not self.arrives:
            return self.held.append(route)
        route.fetch(max_redirects=0)
        return route.abort()


@pytest.mark.parametrize("then", ["Post", "Preview", "reload"])
def test_a_post_whose_reply_was_lost_is_not_doubled_by_mending_it(demo, embedded_site, then):
    writer = demo("Vanilla Town", **PHONE)
    writer.open()
    page, box, line = writer.page, writer.page.locator("#text"), Line(writer.page)
    writer.type_post("Zz a tpyo")
    writer.sees("Trying again")
    box.fill("Zz a typo")
    page.get_by_role("button", name="Stop trying").click()
    line.down = False
    if then == "reload":
        page.reload()
    else:
        page.get_by_role("button", name=then, exact=True).click()
    writer.sees("had already gone through", "#composer")
    with page.expect_response(lambda reply: "key=" in (reply.request.post_data or "")):
        page.locator("#send").click()
    expect(box).to_have_value("Zz a typo")
    assert stored(embedded_site, "Zz%") == ["Zz a tpyo"]
    page.get_by_role("button", name="Post this as well").click()
    expect(box).to_have_value("")
    assert stored(embedded_site, "Zz%") == ["Zz a tpyo", "Zz a typo"]


def test_the_page_finds_out_by_itself_and_keeps_later_words(demo, embedded_site):
    writer = demo("Vanilla Town")
    writer.open()
    box, line = writer.page.locator("#text"), Line(writer.page)
    writer.type_post("Zz first")
    writer.sees("Trying again")
    box.press_sequentially(" Zz second")
    line.down = False
    writer.sees("had already gone through", "#composer")
    expect(box).to_have_value("Zz second")
    writer.page.locator("#send").click()
    expect(box).to_have_value("")
    assert stored(embedded_site, "Zz%") == ["Zz first", "Zz second"]


def test_a_hung_post_is_tried_again_and_its_late_twin_does_nothing(demo, embedded_site):
    writer = demo("Vanilla Town")
    writer.page.clock.install()
    writer.open()
    line = Line(writer.page, arrives=False)
    with writer.page.expect_request(lambda request: "Zz" in (request.post_data or "")) as first:
        writer.type_post("Zz hung")
    expect(writer.page.locator("#send")).to_have_text("Sending…")
    writer.page.clock.fast_forward(8000)
    writer.sees("has not answered. Trying again")
    line.down = False
    expect(writer.page.locator("#text")).to_have_value("")
    assert "already gone through" in writer.page.request.fetch(first.value).text()
    assert stored(embedded_site, "Zz%") == ["Zz hung"]


def test_two_tabs_share_a_draft_and_post_it_once_or_keep_one_each(demo, embedded_site):
    writer = demo("Vanilla Town")
    writer.open()
    one = writer.page
    one.locator("#text").fill("Zz shared")
    other = one.context.new_page()
    other.goto(writer.game)
    expect(other.locator("#text")).to_have_value("Zz shared")
    other.locator("#send").click()
    writer.sees("had already gone through", "#composer")
    for page, text in ((one, "Mine"), (other, "Yours")):
        expect(page.locator("#text")).to_have_value("")
        page.locator("#text").fill(text)
    for page, text in ((one, "Mine"), (other, "Yours")):
        page.reload()
        expect(page.locator("#text")).to_have_value(text)
    assert stored(embedded_site, "Zz%") == ["Zz shared"]


def test_a_button_vote_is_tried_again_and_one_given_up_on_stays_given_up(demo, embedded_site):
    voter = demo("Vanilla Town", **PHONE)
    voter.open()
    page, line, table = voter.page, Line(voter.page, arrives=False), voter.table()
    before = len(stored(embedded_site, "/vote%"))
    table.locator("#vote-choice").select_option(label=voter.name)
    with page.expect_request(re.compile("/vote/")) as first:
        table.get_by_role("button", name="Vote", exact=True).dblclick()
    voter.sees("Sending your vote", "#sending")
    line.arrives = True
    table.locator("#vote-choice").select_option("nobody")
    table.get_by_role("button", name="Vote", exact=True).click()
    voter.sees("Your vote may not be in yet", "#sending")
    assert len(line.held) == 1
    line.down = False
    voter.sees("You are voting for no elimination", ".messages")
    page.request.fetch(first.value)
    assert len(stored(embedded_site, "/vote%")) == before + 1


def test_a_messengers_form_outlasts_a_teammates_kill_and_their_own(embedded_site, new_page):
    roles = ["mafia_goon", "mafia_messenger", *["vanilla_town"] * 5]
    person = deal(embedded_site, new_page, roles)
    goon, messenger = person("Ann"), person("Bob")
    time_passes(embedded_site, goon.game)
    goon.open()
    messenger.open()
    form = messenger.page.locator("form.order:has(textarea)")
    (picked,) = form.locator("[name=target]").select_option(label="Cat")
    form.locator("textarea").fill("Trust")
    goon.order("Team kill", SimpleNamespace(name="Dan"))
    messenger.sees("sent by Ann", "#move")
    messenger.page.keyboard.type(" nobody")
    messenger.order("Team kill", SimpleNamespace(name="Eve"), carrier=goon)
    messenger.sees("Order sent")
    expect(form.locator("textarea")).to_have_value("Trust nobody")
    expect(form.locator("[name=target]")).to_have_value(picked)
    messenger.press("Send order", form)
    messenger.wait_until_live()
    expect(form.locator(".standing")).to_contain_text("Cat")
    expect(form.locator(".draft-note")).to_have_count(0)


def test_a_redraw_keeps_what_is_typed_and_ticked_and_the_caret(demo):
    player = demo("Vanilla Town")
    player.open()
    page = player.page

    def draw(heading):
        forms = "".join(
            f'<form action="/act/"><input type="hidden" name="ability" value="{ability}">'
            '<p><textarea name="text"></textarea></p><input type="checkbox" name="tick"></form>'
            for ability in ("one", "two")
        )
        page.evaluate("html => redraw('spare', html)", f"<h2>{heading}</h2>{forms}")

    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<div id=spare></div>')")
    draw("Before")
    boxes, ticks = page.locator("#spare textarea"), page.locator("#spare [name=tick]")
    boxes.first.fill("For the first")
    ticks.last.check()
    boxes.last.fill("Meet dawn")
    for _ in "dawn":
        page.keyboard.press("ArrowLeft")
    draw("After")
    page.keyboard.type("at ")
    player.sees("After", "#spare")
    assert [box.input_value() for box in boxes.all()] == ["For the first", "Meet at dawn"]
    assert [tick.is_checked() for tick in ticks.all()] == [False, True]


def test_the_enter_that_ends_a_composition_sends_nothing_and_a_long_paste_is_whole(demo):
    writer = demo("Mafia", 1)
    writer.open("rooms/mafia/")
    box = writer.page.locator("#text")
    box.fill("こんにちは")
    enter = "new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229, cancelable: true})"
    assert box.evaluate(f"box => box.dispatchEvent({enter})"), "the key is left to the IME"
    expect(writer.page.locator("#send")).to_have_text("Send")
    writer.page.keyboard.insert_text(" word" * 45_000)
    writer.sees("This can have 100,000 characters, and has 225,005.")


def test_a_notice_is_kept_until_it_is_taken_and_then_forgotten(demo, embedded_site):
    host = demo("Host")
    host.open("host/")
    page, box = host.page, host.page.get_by_label("Notice")
    box.fill("Zz a notcie")
    page.reload()
    host.sees("Your unsent draft is back")
    line = Line(page)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Post notice").click()
    page.wait_for_url(re.compile("chrome-error"))
    line.down = False
    host.open("host/")
    expect(box).to_have_value("Zz a notcie")
    box.fill("Zz a notice")
    host.press("Post notice")
    host.sees("already gone through, before you changed it")
    box.fill("Zz another")
    host.press("Post notice")
    host.sees("Your notice is in the thread")
    host.wait_until_live()
    expect(box).to_have_value("")
    assert stored(embedded_site, "Zz%") == ["Zz a notcie", "Zz another"]


def test_private_drafts_go_with_their_writer(demo):
    writer = demo("Mafia", 1)
    for path in ("notes/", "rooms/mafia/"):
        writer.open(path)
        writer.page.locator("textarea").first.fill("Zz a secret")
    everything = "JSON.stringify([{...localStorage}, {...sessionStorage}])"
    assert writer.page.evaluate(everything).count("Zz a secret") == 2
    writer.page.on("dialog", lambda dialog: dialog.accept())
    writer.page.locator(".site-header .menu summary").click()
    writer.press("Log out")
    assert "Zz a secret" not in writer.page.evaluate(everything)

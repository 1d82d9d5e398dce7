"""A send that is being tried again meets a later one, a sleeping phone or a logout."""

from playwright.sync_api import expect

from tests.browser.dealt import deal
from tests.browser.test_sending import Line, stored
from tests.support.people import PHONE, time_passes


class DeadLine(Line):
    """Only what holds `words` fails to arrive."""

    def __init__(self, page, words):
        super().__init__(page)
        self.words = words

    def __call__(self, route):
        fails = self.down and self.words in (route.request.post_data or "")
        return route.abort() if fails else route.continue_()


def press_vote(voter, choice):
    table = voter.table()
    table.locator("#vote-choice").select_option(choice)
    table.get_by_role("button", name="Vote", exact=True).click()
    voter.page.keyboard.press("Escape")


def test_a_button_vote_that_is_tried_again_cannot_undo_a_later_typed_one(demo, embedded_site):
    voter = demo("Vanilla Town", **PHONE)
    voter.open()
    line = DeadLine(voter.page, "choice=nobody")
    press_vote(voter, "nobody")
    voter.sees("Trying again", "#sending")
    voter.type_post(f"/vote {voter.name}")
    line.down = False
    voter.sees("Your vote is counted", ".messages")
    expect(voter.page.locator("#text")).to_have_value("")
    assert stored(embedded_site, "/vote%")[-2:] == ["/vote no elimination", f"/vote {voter.name}"]


def test_a_typed_vote_that_is_tried_again_goes_before_a_later_button(demo, embedded_site):
    voter = demo("Vanilla Town", **PHONE)
    voter.open()
    line = DeadLine(voter.page, "text=")
    voter.type_post(f"/vote {voter.name}")
    voter.sees("Trying again", "#composer")
    press_vote(voter, "nobody")
    line.down = False
    voter.sees("Your vote is counted", ".messages")
    assert stored(embedded_site, "/vote%")[-2:] == [f"/vote {voter.name}", "/vote no elimination"]


def test_a_buttons_answer_does_not_end_the_tries_of_a_post(demo, embedded_site):
    voter = demo("Vanilla Town", **PHONE)
    voter.open()
    line = DeadLine(voter.page, "text=")
    voter.type_post("Zz plain words")
    press_vote(voter, "nobody")
    voter.sees("The site has your vote", "#sending")
    line.down = False
    voter.sees("Your vote is counted", ".messages")
    expect(voter.page.locator("#text")).to_have_value("")
    assert stored(embedded_site, "Zz%") == ["Zz plain words"]


def test_a_phone_that_wakes_hours_later_does_not_send_its_old_vote(demo, embedded_site):
    voter = demo("Vanilla Town", **PHONE)
    voter.page.clock.install()
    voter.open()
    before, line = stored(embedded_site, "/vote%"), DeadLine(voter.page, "choice=nobody")
    press_vote(voter, "nobody")
    voter.sees("Trying again", "#sending")
    voter.page.clock.set_system_time(voter.page.evaluate("Date.now() / 1000") + 5 * 3600)
    line.down = False
    voter.sees("Send it again", "#sending")
    assert stored(embedded_site, "/vote%") == before


def test_logging_out_clears_the_secrets_from_every_tab(demo):
    writer = demo("Mafia", 1)
    writer.open("rooms/mafia/")
    other = writer.page.context.new_page()
    other.goto(f"{writer.game}rooms/mafia/")
    for page in (writer.page, other):
        page.locator("#text").fill("Zz a secret")
    writer.page.locator(".site-header .menu summary").click()
    writer.press("Log out")
    other.wait_for_url(f"{writer.site.url}/")
    for page in (writer.page, other):
        kept = page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
        assert "Zz" not in kept
        assert "mafia" not in kept


def test_a_post_left_in_doubt_says_so_even_if_the_site_cannot_be_asked(demo):
    writer = demo("Vanilla Town", **PHONE)
    writer.open()
    DeadLine(writer.page, "text=")
    writer.page.on("dialog", lambda dialog: dialog.accept())
    writer.type_post("Zz unsent")
    writer.page.reload()
    writer.sees("This may not have been posted", "#composer")


def test_words_added_to_an_order_on_its_way_are_kept(embedded_site, new_page):
    roles = ["mafia_goon", "messenger", "doctor", "vanilla_town", "vanilla_town"]
    bob = deal(embedded_site, new_page, roles)("Bob", **PHONE)
    time_passes(embedded_site, bob.game)
    bob.open()
    bob.waits_for("Night 1")
    form, held = bob.table().locator("form.order"), []
    form.locator("[name=target]").select_option(label="Dan")
    form.locator("textarea").fill("Trust Cat")

    def hold(route):
        held.append(route)

    bob.page.route("**/act/", hold)
    form.get_by_role("button", name="Send order").click()
    form.locator("textarea").fill("Trust Cat, not Ann")
    held[0].continue_()
    bob.sees("Order sent", ".messages")
    bob.table().get_by_role("button", name="Bring it back").click()
    expect(form.locator("textarea")).to_have_value("Trust Cat, not Ann")


def test_a_vote_that_is_tried_again_cannot_undo_one_from_another_tab(demo, embedded_site):
    voter = demo("Vanilla Town", **PHONE)
    voter.open()
    first, line = voter.page, DeadLine(voter.page, "choice=nobody")
    press_vote(voter, "nobody")
    voter.sees("Trying again", "#sending")
    voter.page = first.context.new_page()
    voter.open()
    voter.vote(voter)
    line.down = False
    expect(first.locator(".messages")).to_contain_text("You sent another vote")
    assert stored(embedded_site, "/vote%")[-1] == f"/vote {voter.name}"


def test_a_slow_quote_says_so_and_a_second_tap_does_not_double_it(demo):
    writer = demo("Vanilla Town", **PHONE)
    writer.open()
    page, held = writer.page, []

    def hold(route):
        held.append(route)

    page.route("**/quote/", hold)
    quote = page.locator("[data-quote]").first
    quote.click()
    writer.sees("Fetching the quote", "#sending")
    held.pop().abort()
    writer.sees("could not be fetched", "#sending")
    expect(page.locator("#sending")).to_be_in_viewport()
    quote.dblclick()
    writer.sees("Fetching the quote", "#sending")
    [request] = held
    request.continue_()
    expect(page.locator("#text")).to_be_focused()
    assert page.locator("#text").input_value().count("[/quote]") == 1

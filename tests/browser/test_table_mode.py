"""A tabletop game on one phone."""

import io
import re
import wave
from datetime import timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import PHONE, Person

pytestmark = pytest.mark.before_release

NAMES = ["Marlow", "Zoë", "Old Tom", "Dr. Moth", "O'Hara"]
COUNT_TONES = """
  window.tones = 0;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    if (at - this.context.currentTime < 2) window.tones += 1;
    start.call(this, at);
  };
"""
AS_ON_AN_IPHONE = "navigator.audioSession = { type: 'auto' }"
PLAYING = "() => [...document.querySelectorAll('audio')].some(a => !a.paused && a.currentTime > 0)"


class Moderator(Person):
    def go(self, name, role="button"):
        """Taps something that brings up another screen."""
        old = self.page.query_selector("#screen")
        self.page.get_by_role(role, name=name).click()
        old.wait_for_element_state("hidden")
        # A new screen ignores taps for a moment, which a test need not sit through.
        self.page.evaluate("document.getAnimations().forEach(animation => animation.finish())")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name).check()
        self.go("Confirm")

    def check_page(self):
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            results = Axe().run(self.page)
            assert results.violations_count == 0, results.generate_report()
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360


def silence():
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16_000 * 60))
    return {"name": "crickets.wav", "mimeType": "audio/wav", "buffer": sound.getvalue()}


def set_up(host):
    page = host.page
    page.goto(f"{host.site.url}/table/")
    page.get_by_label("Who is playing?").fill("\n\n".join(f"- {name}" for name in NAMES))
    host.check_page()
    host.press("Continue")
    host.sees("Check these 5 names")
    host.check_page()
    host.press("Choose the roles")
    host.tap("One Doctor more")
    host.sees("only one Doctor, not 2")
    page.reload()
    host.sees("only one Doctor, not 2")
    host.check_page()
    host.tap("One Doctor fewer")
    expect(page.locator("#rest .count")).to_have_text("2")
    host.go("Deal on the phone")


def pass_the_phone(host):
    page, roles = host.page, {}
    for name in NAMES:
        expect(page.locator("#dealt-card")).to_have_count(0)
        host.go(f"I am {name}")
        roles[page.locator("#dealt-card h1").inner_text()] = name
        if name == NAMES[1]:
            host.check_page()
            page.go_back()
            expect(page.locator("#dealt-card")).to_have_count(0)
            page.go_forward()
            host.go(f"I am {name}")
        host.go("Hide my card")
    host.go("I am the host")
    return roles


def meet_to_music(host):
    page = host.page
    host.tap("Music")
    page.get_by_label("Choose a music file").set_input_files(silence())
    page.wait_for_function(PLAYING)
    host.tap("Close")
    page.locator("audio").evaluate("audio => { audio.onpause = () => window.interrupted = true }")
    host.go("All eyes are shut")
    host.sees("Call 1 of 1")
    host.go("Next")
    assert page.evaluate(f"{PLAYING} && !window.interrupted")
    page.reload()
    host.sees("That was the last call")
    host.sees("crickets.wav", "#music")
    page.locator("h1").click()
    page.wait_for_function(PLAYING)
    host.go("Bring the dawn")
    assert not page.evaluate(PLAYING)
    host.go("Continue")


def time_the_talk(host):
    page = host.page
    host.tap("Timer")
    host.tap("5 min")
    assert page.evaluate("navigator.audioSession.type") == "playback"
    host.check_page()
    page.reload()
    host.sees(re.compile(r"[45]:\d\d"), "#timer-open")
    host.tap("Timer")
    assert page.evaluate("tones") == 0
    # As on a locked phone: the time moves on, and no tick is run meanwhile.
    now = timedelta(milliseconds=page.evaluate("Date.now()"))
    page.clock.set_system_time((now + timedelta(minutes=6)).total_seconds())
    host.sees("Time is up", "#timer")
    assert page.evaluate("tones") >= 3
    page.wait_for_function("() => navigator.audioSession.type === 'auto'")
    host.tap("Close")
    expect(page.get_by_label("Show secrets")).not_to_be_checked()
    page.get_by_label("Show secrets").check()
    host.go("End the day")


def peek_at_the_board(host):
    host.go("Board", "link")
    host.page.get_by_label("Show secrets").check()
    host.go("Back to the game", "link")


def play_the_night(host, roles):
    host.go("All eyes are shut")
    host.check_page()
    host.choose(roles["Doctor"])
    host.tap("Undo")
    host.go("Take it back")
    host.sees("Mafia, open your eyes")
    host.choose(roles["Townsperson"])
    host.page.reload()
    host.sees("Call 2 of 3")
    host.choose(roles["Doctor"])
    host.choose(roles["Mafia"])
    host.sees("Thumb down")
    host.go("Next")
    peek_at_the_board(host)
    host.go("Bring the dawn")
    peek_at_the_board(host)
    host.sees(f"{roles['Townsperson']} is dead.", "#announce")
    host.sees(f"was killed by {roles['Mafia']}", "#why")
    host.go("Continue")


def vote_out_the_mafia(host, roles):
    page = host.page
    expect(page.get_by_label("Show secrets")).not_to_be_checked()
    expect(page.locator(".board").get_by_text("Detective")).to_be_hidden()
    page.get_by_label("Show secrets").check()
    page.reload()
    expect(page.locator(".board").get_by_text("Detective")).to_be_visible()
    host.check_page()
    page.get_by_label("Show secrets").uncheck()
    page.reload()
    expect(page.locator(".board").get_by_text("Detective")).to_be_hidden()
    host.go("count hands", "link")
    host.go(roles["Mafia"], "link")
    for name in set(NAMES) - {roles["Mafia"], roles["Townsperson"]}:
        with page.expect_response(lambda response: response.status == 204):
            page.get_by_role("checkbox", name=name).check()
    page.reload()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(3)
    done = page.get_by_role("button", name="Done").bounding_box()
    host.go("Done")
    host.sees("3 of 4 hands counted")
    # A second tap on Done would land below the button that closes the vote.
    close = page.get_by_role("button", name="The count is done").bounding_box()
    assert close["y"] + close["height"] <= done["y"]
    host.go("The count is done")
    host.go("Continue")


def test_a_table_game_is_run_from_a_phone(new_page, embedded_site):
    page = new_page(**PHONE)
    page.add_init_script(COUNT_TONES)
    page.add_init_script(AS_ON_AN_IPHONE)
    host = Moderator(page, embedded_site, "Moderator")
    set_up(host)
    roles = pass_the_phone(host)
    meet_to_music(host)
    time_the_talk(host)
    play_the_night(host, roles)
    vote_out_the_mafia(host, roles)
    host.sees("The Town wins", "h1")
    host.check_page()
    host.go("Play again")
    host.sees("Tabletop for 5")
    assert not host.errors

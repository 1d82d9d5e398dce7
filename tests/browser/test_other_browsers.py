"""A player's turn in Firefox and in WebKit: log in, post, vote, and act at night."""

import re

import pytest
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.support import webdrivers
from tests.support.people import time_passes


class Player:
    def __init__(self, browser):
        self.browser = browser

    def until(self, holds):
        ignored = [StaleElementReferenceException]
        return WebDriverWait(self.browser, 40, 0.1, ignored).until(lambda _: holds())

    def find(self, selector, text=""):
        def shown():
            found = self.browser.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if one.is_displayed() and text in one.text), None)

        return self.until(shown)

    def tap(self, selector, text=""):
        found = self.find(selector, text)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()

    def colour(self, selector, name):
        value = self.find(selector).value_of_css_property(name)
        return [float(part) for part in re.findall(r"[\d.]+", value)]

    def opens_the_table(self):
        self.find("body[data-live]")
        if not self.browser.find_element(By.ID, "table").is_displayed():
            self.tap(".table-open")


def with_no_votes(demo, role, holders):
    """These will live to see the night."""
    people = [demo(role, nth) for nth in range(holders)]
    voted_for = people[0].site.sql(
        "SELECT name FROM games_player WHERE id IN (SELECT target_id FROM games_vote"
        " WHERE phase_id IN (SELECT phase_id FROM games_game))"
    )
    return [one for one in people if (one.name,) not in voted_for]


@pytest.mark.parametrize(("start", "width"), [(webdrivers.firefox, 1200), (webdrivers.webkit, 500)])
def test_a_player_takes_a_turn(start, width, demo, shared_site, tmp_path):
    other, victim, *_ = with_no_votes(demo, "Vanilla Town", 5)
    name = with_no_votes(demo, "Mafia", 3)[0].name
    with start(tmp_path) as browser:
        browser.set_window_size(width, 900)
        player = Player(browser)
        browser.get(f"{other.site.url}/accounts/login/?next=/games/demo/")
        player.find("[name=login]").send_keys(name)
        player.find("[name=password]").send_keys(
            re.search(r"password (\S+)", shared_site.printed)[1]
        )
        player.tap("main button", "Log in")
        player.find("body[data-live]")

        assert player.colour("#send", "color")[:3] == [255, 250, 242]
        assert player.colour("#send", "background-color")[:3] == [138, 31, 43]
        player.find("#text").send_keys(f"I saw ||the butler||{Keys.ENTER}/vote {other.name}")
        player.find("#verdict", f"This votes for {other.name}.")
        player.tap("#send")
        player.find("#posts .counted", f"Vote: {other.name}")
        player.until(lambda: player.find("#text").get_property("value") == "")
        assert player.colour("#posts > .post:last-child .spoiler", "color")[3] == 0

        other.open()
        other.sees("I saw the butler", "#posts")
        other.say("It was not me")
        player.find("#posts .prose", "It was not me")

        player.find("#text").send_keys("Half a thought")
        player.opens_the_table()
        Select(player.find("#vote-choice")).select_by_visible_text(victim.name)
        player.tap("#move button", "Vote")
        player.find(".notice", "Your vote is counted.")
        player.until(lambda: player.find("#text").get_property("value") == "Half a thought")
        other.sees(f"Vote: {victim.name}", "#posts > .post:last-child")

        time_passes(other.site, other.game)
        player.find("#status .phase", "Night")
        player.opens_the_table()
        form = '#move form[aria-label="Team kill"]'
        Select(player.find(f"{form} [name=target]")).select_by_visible_text(other.name)
        player.tap(f"{form} button", "order")
        player.find(".notice", f"Order sent. Team kill: {other.name}")
    assert "Traceback" not in other.site.log_text()

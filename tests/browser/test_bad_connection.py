"""A whole game, played on phones whose requests are slow, dropped, late or never answered.

Nobody presses a button twice or types a word again. They reload a page that fails to load.
"""

import re
from collections import Counter
from contextlib import ExitStack

from playwright.sync_api import Error, expect

from tests.browser.bad_line import BadLine
from tests.browser.dealt import deal
from tests.support.people import PHONE, time_passes

SEED = 1
ROLES = {
    "Ann": "mafia_goon",
    "Bob": "messenger",
    "Cat": "doctor",
    "Dan": "vanilla_town",
    "Eve": "vanilla_town",
}
# Long enough for the tries that the worst run of luck takes.
PATIENCE = 60_000


class Player:
    def __init__(self, person, said):
        self.person, self.page, self.name, self.said = person, person.page, person.name, said
        self.box = self.page.locator("#text")
        self.page.set_default_timeout(PATIENCE)

    def open(self, path=""):
        self._load(lambda: self.page.goto(self.person.game + path))

    def _load(self, go):
        """Waits for the page that `go` leads to, which may be the browser's page of an error."""
        for _ in range(10):
            with self.page.expect_event("load"):
                try:
                    go()
                except Error as error:
                    if "net::ERR" not in error.message:
                        raise
            if self.page.locator("#game").count():
                return
            go = self.page.reload
        raise AssertionError(f"{self.name}'s page never loaded")

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=PATIENCE)

    def holds(self, text):
        expect(self.box).to_have_value(text, timeout=PATIENCE)

    def start_saying(self, text):
        self.person.type_post(text)
        self.said.append((self.name, text))

    def say(self, text):
        self.start_saying(text)
        self.holds("")

    def press(self, name, within):
        self._load(within.get_by_role("button", name=name, exact=True).click)

    def vote(self, target, hammer=False):
        table = self.person.table()
        table.locator("#vote-choice").select_option(label=target)
        self.press("Vote", table)
        if hammer:
            self.press("Yes, do it", self.page)
        self.said.append((self.name, f"/vote {target}"))

    def order(self, target, text=None):
        form = self.person.table().locator("form.order")
        form.locator("[name=target]").select_option(label=target)
        if text:
            form.locator("[name=text]").fill(text)
        self.press("Send order", form)
        self.sees(re.compile(f"Standing order: .*{target}"), "#move")


def play(site, ann, bob, cat, dan, eve, lines):
    everyone = [ann, bob, cat, dan, eve]
    for player in everyone:
        player.open()

    # Day 1. Each goes on typing while their first post is on its way.
    for player in everyone:
        player.start_saying(f"{player.name} is town.")
        player.box.press_sequentially(f"{player.name} means it.")
    for player in everyone:
        player.holds(f"{player.name} means it.")
        player.start_saying(f"{player.name} means it.")
    for player in everyone:
        player.holds("")
    lines["Ann"].hang_next = True
    ann.start_saying("Eve is too quiet.\n/vote Eve")
    cat.box.fill("Half a thought, to finish tomorrow")
    cat.vote("Ann")
    bob.vote("Eve")
    ann.holds("")
    dan.vote("Eve", hammer=True)
    for player in everyone:
        player.sees("Night 1", "#status .phase")

    # Night 1. The doctor guesses right.
    ann.open("rooms/mafia/")
    ann.say("Dan goes tonight.")
    ann.order("Dan")
    cat.order("Dan")
    bob.order("Dan", "Ann led that wagon.")
    time_passes(site, ann.person.game)

    # Day 2.
    dan.sees("Day 2", "#status .phase")
    dan.open("role/")
    dan.sees("Ann led that wagon.")
    dan.open()
    dan.say("I had a letter.\n/vote Ann")
    cat.open()
    cat.holds("Half a thought, to finish tomorrow")
    cat.box.fill("")
    cat.say("So be it.\n/vote Ann")
    bob.sees("Day 2", "#status .phase")
    bob.vote("Ann", hammer=True)
    ann.open()
    for player in everyone:
        player.sees("Town wins", "#posts")
        shown = player.page.locator("#posts > .post").evaluate_all("all => all.map(p => p.id)")
        assert shown == [f"p{n + 1}" for n in range(len(shown))], "each post once, and in order"


def test_a_game_over_a_bad_line_stores_every_post_vote_and_order_once(embedded_site, new_page):
    site, said = embedded_site, []
    person = deal(site, new_page, list(ROLES.values()))
    with ExitStack() as stack:
        lines = {name: stack.enter_context(BadLine(site, f"{SEED} {name}")) for name in ROLES}
        players = [Player(person(name, lines[name].url, **PHONE), said) for name in ROLES]
        for player in players:
            stack.callback(player.page.context.close)
        play(site, *players, lines)

    posts = site.sql("SELECT name, source FROM games_post WHERE kind = 'player'")
    assert Counter(posts) == Counter(said)
    votes = site.sql(
        "SELECT voter.name, target.name FROM games_vote"
        " JOIN games_player voter ON voter.id = player_id"
        " JOIN games_player target ON target.id = target_id"
    )
    day_one = [("Ann", "Eve"), ("Cat", "Ann"), ("Bob", "Eve"), ("Dan", "Eve")]
    day_two = [("Dan", "Ann"), ("Cat", "Ann"), ("Bob", "Ann")]
    assert Counter(votes) == Counter(day_one + day_two)
    orders = site.sql(
        "SELECT name, targets FROM games_submittedaction"
        " JOIN games_player ON games_player.id = player_id ORDER BY name"
    )
    assert orders == [("Ann", "[3]"), ("Bob", "[3]"), ("Cat", "[3]")]
    assert site.sql("SELECT name FROM games_player WHERE NOT alive ORDER BY name") == [
        ("Ann",),
        ("Eve",),
    ]

    fates = sum((line.moves for line in lines.values()), Counter())
    assert set(fates) == {"slow", "dropped", "late", "reply lost", "hung"}
    assert all(line.sockets_cut for line in lines.values())
    assert [error for player in players for error in player.person.errors] == []
    assert "Traceback" not in site.log_text()

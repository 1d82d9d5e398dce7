"""People at a game, each in a browser of their own, doing only what the pages let them."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.site import register

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
NAMES = [
    *("Marlow", "Zoë", "Old Tom", "Juniper", "Quill", "Basil", "Wren", "Ferris", "Odile", "Pike"),
    *("Saffron", "Dr. Moth", "O'Hara"),
]

expect.set_options(timeout=20_000)


class Person:
    def __init__(self, page, site, name=None):
        self.page, self.site, self.name = page, site, name
        self.game = self.role = self.side = None
        self.errors = []
        page.on("pageerror", self._note_error)
        if name:
            register(page, site, name)

    def _note_error(self, error):
        self.errors.append(error)

    def open(self, path=""):
        self.page.goto(self.game + path)
        self.wait_until_live()

    def wait_until_live(self):
        self.page.wait_for_selector("body[data-live]")

    def tab(self, title):
        with self.page.expect_navigation():
            self.page.locator("#tabs").get_by_role("link", name=title).click()
        self.wait_until_live()

    def press(self, name, within=None):
        """A button that loads a page. A page that rewrites its own address has not loaded one."""
        with self.page.expect_event("load"):
            (within or self.page).get_by_role("button", name=name).click()

    def sees(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text)

    def table(self):
        """The column of moves and votes, which on a phone is a sheet to open first."""
        self.page.wait_for_load_state()  # Until its styles have come, it is no sheet.
        if not self.page.locator("#table").is_visible():
            self.page.locator(".table-open").click()
        return self.page.locator("#table")

    def host(self, title, setup, **lengths):
        self.page.goto(f"{self.site.url}/host/new/?setup={setup}")
        self.page.get_by_label("Title").fill(title)
        for name, length in lengths.items():
            self.page.locator(f"[name={name}]").fill(length)
        self.press("Open sign-ups")
        self.game = self.page.url.removesuffix("host/")

    def seats(self, players):
        for player in players:
            player.join(self.game)
        self.sees("The table is full")
        self.press("Start the game")
        for player in players:
            player.read_role()

    def join(self, game):
        self.game = game
        self.open()
        self.press("Join as a player", self.table())

    def read_role(self):
        self.sees("The game begins")
        self.tab("Role")
        self.role = self.page.locator(".role-card h2").inner_text()
        self.side = self.page.locator(".role-card .eyebrow").first.text_content()
        self.tab("Thread")

    def type_post(self, text):
        self.page.locator("#text").fill(text)
        self.page.locator("#send").click()

    def say(self, text):
        self.type_post(text)
        expect(self.page.locator("#text")).to_have_value("")

    def vote(self, other, confirm=False):
        table = self.table()
        table.locator("#vote-choice").select_option(label=other.name)
        self.press(re.compile("^Vote$"), table)
        if confirm:
            self.press("Yes, do it")

    def order(self, label, target=None, carrier=None):
        form = self.table().get_by_role("form", name=label)
        if target is None:
            return self.press("Pass", form)
        form.locator("[name=target]").select_option(label=target.name)
        if carrier:
            form.get_by_label("Carried by").select_option(label=carrier.name)
        return self.press(re.compile("order$"), form)

    def use(self, label, target=None):
        """An act that cannot be taken back, and so asks first."""
        table = self.table()
        fold = table.locator("summary", has_text=label)
        form = table.locator(f'form[aria-label="{label}"]')
        form.wait_for(state="attached")
        if fold.count():
            fold.click()
        if target:
            form.locator("[name=target]").select_option(label=target.name)
        self.press(label, form)
        self.press("Yes, do it")

    def log_in(self, name, password):
        self.name = name
        self.page.goto(f"{self.site.url}/accounts/login/")
        self.page.get_by_label("Name").fill(name)
        self.page.get_by_label("Password").fill(password)
        self.press("Log in")

    def waits_for(self, phase):
        self.sees(phase, "#status .phase")


def menu_of(post):
    """Opens what a post keeps behind its one control."""
    menu = post.locator(".post-menu")
    if menu.get_attribute("open") is None:
        menu.locator("summary").click()
    return menu


def seat_a_table(host, players, title, setup, **lengths):
    host.host(title, setup, **lengths)
    host.seats(players)


def with_role(players, role):
    return [player for player in players if player.role == role]


def time_passes(site, game_url, clock="phase"):
    """Stands in for the hours until a deadline. The site has to notice it by itself."""
    site.sql(
        "UPDATE games_deadline SET due_at = %s WHERE clock = %s"
        " AND game_id = (SELECT id FROM games_game WHERE slug = %s)",
        (datetime.now(UTC), clock, game_url.rstrip("/").rpartition("/")[2]),
    )

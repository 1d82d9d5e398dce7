"""A forum game of D6 as its host runs it, on a phone, from sign-ups to the public log.

The crowd plays by plain requests, and borrows a browser where there is something to see.
"""

import json
from datetime import datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.people import NAMES, PHONE, Person, menu_of
from tests.support.visitor import Visitor

pytestmark = pytest.mark.before_release

GAME = "/games/harvest-supper/"
MINIMUM = 20
CROWD = [*NAMES, "Tansy", "Linnet", "Corvin"]
# Registering them would spend most of its time on hashing passwords.
LOG_IN = f"""
import json
from tests.support.cast import client_for
jars = {{name: client_for(name).cookies for name in {CROWD}}}
print(json.dumps({{name: {{k: v.value for k, v in jar.items()}} for name, jar in jars.items()}}))
"""
# The post minimum is a share of the time played, so the past moves back with the deadlines.
MOMENTS = [
    ("games_game", "started_at"),
    ("games_phase", "started_at"),
    ("games_phase", "ended_at"),
    ("games_holder", "since"),
    ("games_timer", "due_at"),
    ("games_deadline", "due_at"),
]


class Member(Visitor):
    def __init__(self, site, name, cookies):
        super().__init__(site)
        self.name = name
        self.cookies.load(cookies)
        self.get("/host/new/")  # For a CSRF cookie.
        assert "csrftoken" in self.cookies

    def says(self, *texts):
        turn = json.loads(self.get(GAME + "live/").text)["phase"]
        for text in texts:
            assert self.post(GAME, text=text, phase=turn).status == 302


class Table:
    def __init__(self, site, new_page):
        self.site = site
        self.host = Person(new_page(**PHONE), site, "Gwen")
        self.screen = Person(new_page(**PHONE), site)
        self.screen.game = site.url + GAME
        sessions = json.loads(site.manage("shell", "-v0", "-c", LOG_IN))
        crowd = [Member(site, name, cookies) for name, cookies in sessions.items()]
        *self.players, self.backup, self.watcher, self.insider = crowd

    def seen_by(self, member, path=""):
        """The second browser, in that member's session or in none."""
        context = self.screen.page.context
        self.screen.page.goto("about:blank")
        context.clear_cookies()
        for name, cookie in member.cookies.items() if member else ():
            context.add_cookies([{"name": name, "value": cookie.value, "url": self.site.url}])
        self.screen.open(path)
        return self.screen

    def panel(self, title):
        menu = self.host.page.get_by_role("navigation", name="Host panel")
        if not menu.count():
            self.host.tab("Host panel")
        follow(self.host, title, menu)

    def hours_pass(self, hours):
        for table, column in MOMENTS:
            rows = self.site.sql(f"SELECT id, {column} FROM {table} WHERE {column} IS NOT NULL")
            for pk, moment in rows:
                earlier = datetime.fromisoformat(moment) - timedelta(hours=hours)
                self.site.sql(f"UPDATE {table} SET {column} = %s WHERE id = %s", (str(earlier), pk))

    def hammer(self, target):
        living = self.host.page.locator("#players li:not(.dead) .name").all_text_contents()
        names = [name.strip() for name in living]
        voters = [one for one in self.players if one.name in names and one is not target]
        for voter in voters[: len(names) // 2 + 1]:
            voter.says(f"/vote {target.name}")


def follow(person, name, within=None):
    with person.page.expect_navigation():
        (within or person.page.locator("main")).get_by_role("link", name=name).first.click()


def agree(person, button, question, within=None):
    person.press(button, within)
    person.sees(question)
    person.press("Yes, do it")


def check(person):
    """The page fits a phone, and axe finds no fault in it."""
    page = person.page
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.url
    found = Axe().run(page)
    assert found.violations_count == 0, f"{page.url}\n{found.generate_report()}"


@pytest.fixture
def table(embedded_site, new_page):
    table = Table(embedded_site, new_page)
    yield table
    assert table.host.errors + table.screen.errors == []
    assert "Traceback" not in embedded_site.log_text()


def test_a_host_runs_a_forum_game_from_sign_ups_to_the_public_log(table):
    open_sign_ups(table)
    fill_the_lists(table)
    mafia, town = start(table)
    voted_out, idler, victim, wronged, *_ = town
    day_one(table, voted_out, idler)
    replace(table, idler)
    night_one(table, mafia[0], victim)
    modkill(table, mafia[0])
    undo_a_hammer(table, wronged)
    play_to_the_end(table, mafia)
    read_the_record(table, mafia[0], idler)


def open_sign_ups(table):
    host = table.host
    host.page.goto(f"{table.site.url}/host/new/")
    host.page.get_by_label("Title").fill("Harvest Supper")
    host.page.get_by_role("radio", name="D6 (13").check()
    host.page.get_by_text("More time for a single phase").click()
    host.page.get_by_label("Phase", exact=True).first.select_option("Day 2")
    host.page.get_by_label("Extra time").first.fill("+24 h")
    check(host)
    host.press("Open sign-ups")
    host.game = table.site.url + GAME
    for title in ("Rules and roles", "Flavour", "Hosts", "Joining"):
        table.panel("Settings")
        follow(host, title)
        check(host)
    table.panel("Clock")
    for phase, hours in [("Day 1", 48), ("Night 1", 24), ("Day 2", 72), ("Day 3", 48)]:
        host.sees(f"after {hours} hours", f".coming tr:has(th:text-is('{phase}'))")
    check(host)


def fill_the_lists(table):
    host = table.host
    for player in table.players:
        assert player.post(GAME + "join/", **{"as": "player"}).status == 302
    backup = table.seen_by(table.backup)
    backup.press("Join as a backup", backup.table())
    table.seen_by(table.watcher, "place/").press("Join the spectators")
    agree(table.seen_by(table.insider, "place/"), "Ask to see the secrets", "never take a seat")
    check(table.screen)

    table.panel("Dashboard")
    host.sees("1 request to see the secrets", "#host_tasks")
    check(host)
    agree(host, "Approve Corvin", "Corvin will see every role")
    visitor = table.seen_by(None)
    visitor.sees("Backups Tansy Spectators Linnet Corvin Informed", "#players")
    table.panel("Settings")
    check(host)
    follow(host, "Sign-ups", host.page.locator(".places"))
    check(host)


def start(table):
    host = table.host
    table.panel("Dashboard")
    host.press("Start the game")
    host.waits_for("Day 1")
    host.sees("Nothing needs you", "#host_tasks")
    names = host.page.locator("#desk li", has_text="Mafia").locator(".name").all_text_contents()
    gang = [name.strip() for name in names]
    assert len(gang) == 3
    table.panel("Settings")
    follow(host, "Redeal")
    check(host)
    return (
        [one for one in table.players if one.name in gang],
        [one for one in table.players if one.name not in gang],
    )


def day_one(table, voted_out, idler):
    host = table.host
    # An open page would look again after each post.
    for person in (host, table.screen):
        person.page.goto("about:blank")
    for player in table.players:
        count = MINIMUM if player is not idler else MINIMUM - 1
        player.says(*(f"Thought {n} on who has been too quiet." for n in range(count)))
    idler.says("Posting to make up the numbers.", f"/vote {voted_out.name}")

    host.open()
    follow(host, "Filler?", menu_of(host.page.locator(".post", has_text="make up the numbers")))
    host.press("Strike as filler", host.page.locator(".post:target"))
    check(host)
    table.hours_pass(37)
    table.seen_by(idler, f"rooms/host-{table.players.index(idler) + 1}/").sees(
        "You have 19 of the 20 posts that you owe"
    )
    table.panel("Activity")
    host.sees("19 of 20 posts", ".desk li:has-text('Prodded')")
    table.panel("Dashboard")
    check(host)
    table.hours_pass(11)
    host.waits_for("Night 1")
    table.seen_by(voted_out).tab("Dead chat")
    table.screen.say("I was town, you know.")


def replace(table, idler):
    host, backup = table.host, table.backup
    host.sees(f"{idler.name} missed the post minimum.", "#host_tasks")
    follow(host, "Replace or excuse")
    host.sees("made 19 of 20 in Day 1")
    check(host)
    agree(host, f"Replace {idler.name}", idler.name)
    table.panel("Seats")
    host.sees("Offered to a backup")
    check(host)

    screen = table.seen_by(backup, "place/")
    check(screen)
    agree(screen, "Accept the seat", "only then learn your role")
    screen.sees("Town", ".role-card")
    seat = table.players.index(idler)
    table.players[seat] = backup
    assert backup.get(f"{GAME}rooms/host-{seat + 1}/").status == 200
    assert idler.get(f"{GAME}rooms/host-{seat + 1}/").status == 404


def night_one(table, killer, victim):
    host, watcher = table.host, table.watcher
    table.seen_by(killer).order("Team kill", victim)
    table.seen_by(table.insider, "secrets/").sees(f"Team kill: {victim.name}")
    check(table.screen)
    assert "I was town" in table.insider.get(GAME + "rooms/dead-chat/").text
    for secret in ("secrets/", "rooms/mafia/", "rooms/dead-chat/", "host-log/"):
        assert watcher.get(GAME + secret).status == 404

    table.panel("Rulings")
    host.sees(f"{victim.name} is dead", ".foreseen >> nth=0")
    host.page.locator("#scenes summary").click()
    follow(host, f"the scenes of {victim.name}")
    host.page.get_by_label("If they die at night").fill("A chair stood empty at breakfast.")
    check(host)
    host.press("Save the scenes")
    table.panel("Rulings")
    host.page.locator("#hold summary").click()
    host.page.get_by_label("Wait for me after Night 1").check()
    host.press("Save the hold")

    gallery = table.seen_by(watcher, "rooms/spectator-chat/")
    gallery.say("My money is on the quiet ones.")
    gallery.tab("Thread")
    table.hours_pass(24)
    gallery.sees("Dawn is awaited", "#status")
    expect(gallery.page.locator("#players .dead")).to_have_count(1)
    table.panel("Rulings")
    host.page.get_by_label("The story").fill("Frost took the last of the apples.")
    check(host)
    host.press("Bring dawn")
    gallery.waits_for("Day 2")
    for told in ("Frost took the last", f"{victim.name} is dead", "A chair stood empty"):
        gallery.sees(told)
    table.panel("Clock")
    ends = host.page.locator(".coming time").first.get_attribute("datetime")
    left = datetime.fromisoformat(ends) - datetime.now().astimezone()
    assert round(left / timedelta(hours=1)) == 72
    check(host)


def modkill(table, culprit):
    host = table.host
    table.panel("Repair")
    check(host)
    follow(host, culprit.name, host.page.locator(".desk"))
    host.page.locator("summary", has_text="Modkill").click()
    host.page.get_by_label("Reason (optional)").fill("Talked about the game elsewhere.")
    check(host)
    host.press("Modkill")
    host.sees(f"{culprit.name} dies and flips Mafia")
    check(host)
    host.press("Yes, do it")
    table.screen.sees("Talked about the game elsewhere.")


def undo_a_hammer(table, wronged):
    host, gallery = table.host, table.screen
    table.hammer(wronged)
    gallery.waits_for("Night 2")
    table.panel("Repair")
    follow(host, "See what an undo would do")
    host.sees(wronged.name, "section:has(h3:text('Shown to everyone'))")
    host.page.get_by_label("How long the reopened phase lasts").fill("12 h")
    check(host)
    agree(host, "Undo", "Day 2")
    gallery.waits_for("Day 2")
    gallery.sees(f"5 of 6 on {wronged.name}", "#leader")
    gallery.sees("10 of 13 alive", "#players")


def play_to_the_end(table, mafia):
    host = table.host
    table.panel("Dashboard")
    table.hammer(mafia[1])
    host.waits_for("Night 2")
    agree(host, "End it now", "End this phase now?")
    host.waits_for("Day 3")
    table.hammer(mafia[2])
    table.screen.sees("The Town wins", "#status")


def read_the_record(table, culprit, idler):
    visitor = table.seen_by(None, "?page=99")
    visitor.sees("Won", ".cast tr:has-text('Tansy')")
    follow(visitor, "The log of host acts")
    check(visitor)
    acts = [
        "Let Corvin watch as an informed spectator.",
        "Started the game.",
        "as filler",
        f"Prodded {idler.name}, automatically.",
        f"Opened {idler.name}'s seat for inactivity.",
        f"Tansy replaces {idler.name}",
        f"Modkilled {culprit.name}",
        "Undid",
    ]
    expect(visitor.page.locator("main .desk li")).to_contain_text(acts)

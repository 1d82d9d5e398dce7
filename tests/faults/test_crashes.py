"""One real site, whose processes and servers are killed under players and open pages."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.conftest import browser, new_page  # noqa: F401
from tests.faults.crowd import Crowd, Player, until
from tests.support.programs import free_port
from tests.support.services import Postgres, postgres_server, redis_process
from tests.support.site import Site

pytestmark = pytest.mark.thorough

# Well under the minute after which a page would look again by itself.
PROMPTLY = 30_000

SEAT_THE_GAMES = """
import json, time
from tests.support.cast import Cast, client_for
for slug in "day night worker web refusing hanging database swallowed".split():
    cast = Cast(["mafia_goon", *["vanilla_town"] * (8 if slug in ("day", "night") else 4)])
    Game.objects.filter(pk=cast.id).update(slug=slug)
    if slug == "web":
        cast.vote("Bob", "Ann", "Cat")
    elif slug not in ("day", "swallowed"):
        cast.reach_deadline()
        while cast.phase != "Night 1":  # Celery may have got to the deadline first.
            time.sleep(0.05)
        if slug != "night":
            cast.act("Ann", "gang_kill", "Bob")
names = ["Ann", "Cat", "Dan", "Eve", "Fay"]
print(json.dumps({name: client_for(name).cookies["sessionid"].value for name in names}))
"""

SHOWN = """() => {
  const words = (node) => node.textContent.trim().replace(/\\s+/g, " ");
  const all = (selector) => [...document.querySelectorAll(selector)];
  return {
    posts: all("#posts .post").map((post) => [post.id, words(post)]),
    around: all("#status .phase, #tally, #players, #move, #lock").map(words),
    deadline: all("#status time").map((time) => time.dateTime),
  };
}"""


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with postgres_server() as postgres, redis_process() as (redis_url, redis):
        site = Site(
            tmp_path_factory.mktemp("crashes"),
            DATABASE_URL=postgres.new_database(),
            REDIS_URL=redis_url,
            MAFIASITE_RATE_LIMITS="post=9999/m,move=9999/m",
        )
        with site.serving():
            sessions = json.loads(site.manage("shell", "-v0", "-c", SEAT_THE_GAMES))
            crowd = Crowd(site, sessions, "day", "night")
            yield SimpleNamespace(
                site=site, postgres=postgres, redis=redis, sessions=sessions, crowd=crowd
            )
            for name, process in site.processes.items():
                if process.poll() is None:
                    site.kill(name)  # Celery takes seconds to stop politely.


class OpenPage:
    """A game's thread, which its reader opens once and never reloads."""

    def __init__(self, page, site, game, session):
        self.page, self.url = page, f"{site.url}/games/{game}/"
        self.sockets, self.frames = [], []
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.on("websocket", self._note_socket)
        page.goto(f"{self.url}?page=999")
        page.wait_for_selector("body[data-live]")
        page.evaluate("window.neverReloaded = true")

    def _note_socket(self, socket):
        self.sockets.append(socket)
        socket.on("framereceived", self._note_frame)

    def _note_frame(self, text):
        self.frames.append(text)

    def shows(self, text):
        expect(self.page.locator("#posts")).to_contain_text(text, timeout=PROMPTLY)

    def hears(self, text):
        """By a push, as against by asking."""
        # Playwright delivers events only while it is being called.
        until(lambda: self.page.title() and any(text in frame for frame in self.frames))

    def equals_a_fresh_load(self):
        fresh = self.page.context.new_page()
        first = int(self.page.evaluate(SHOWN)["posts"][0][0][1:]) // 50 + 1
        posts = []
        for number in range(first, 999):
            fresh.goto(f"{self.url}?page={number}")
            wanted = fresh.evaluate(SHOWN)
            wanted["posts"] = posts = posts + wanted["posts"]
            if fresh.locator("#posts[data-last]").count():
                break
        fresh.close()
        with suppress(AssertionError):
            until(lambda: self.page.evaluate(SHOWN) == wanted, PROMPTLY / 1000)
        assert self.page.evaluate(SHOWN) == wanted
        assert self.page.evaluate("window.neverReloaded")


@pytest.fixture
def watch(stage, new_page):  # noqa: F811
    return lambda game, name="Dan": OpenPage(new_page(), stage.site, game, stage.sessions[name])


GAME = "(SELECT id FROM games_game WHERE slug = %s)"


def set_deadline(site, game, left="0"):
    update = f"UPDATE games_deadline SET due_at = now() + %s::interval WHERE game_id = {GAME}"
    site.sql(update, [left, game])


def story(site, game):
    """Its phases, its dead, and the headings of its notices since the start."""
    queries = [
        f"kind || ' ' || number FROM games_phase WHERE game_id = {GAME} ORDER BY id",
        f"name FROM games_player WHERE game_id = {GAME} AND NOT alive",
        "name FROM games_post JOIN games_room r ON r.id = room_id"
        f" WHERE game_id = {GAME} AND key = 'thread' AND number > 1 ORDER BY number",
    ]
    return [[value for (value,) in site.sql(f"SELECT {query}", [game])] for query in queries]


AT_NIGHT = [["day 1", "night 1"], [], ["Dusk: Night 1 begins"]]
AT_DAWN = [["day 1", "night 1", "day 2"], ["Bob"], ["Dusk: Night 1 begins", "Dawn: Day 2 begins"]]


def celery_sweeps(site):
    [(since,)] = site.sql("SELECT now()")
    recent = "SELECT 1 FROM games_heartbeat WHERE via = 'celery' AND swept_at > %s"
    until(lambda: site.sql(recent, [since]))


@contextmanager
def held_halfway(site, game):
    """Locks the row that a phase change closes once its victim is dead and its clocks are gone.

    Yields a function that waits for a process to be stuck there, and returns its name.
    """
    stuck = """
        SELECT application_name FROM pg_stat_activity a
        WHERE %s = ANY(pg_blocking_pids(pid)) AND query LIKE 'UPDATE "games_phase"%%' AND 2 = (
            SELECT count(*) FROM pg_locks WHERE pid = a.pid AND mode = 'RowExclusiveLock'
            AND relation IN ('games_player'::regclass, 'games_deadline'::regclass))
    """
    holder = psycopg.connect(site.env["DATABASE_URL"])
    try:
        holder.execute(f"SELECT 1 FROM games_phase WHERE game_id = {GAME} FOR SHARE", [game])
        yield lambda: until(lambda: site.sql(stuck, [holder.info.backend_pid]))[0][0]
    finally:
        holder.close()


def test_a_worker_killed_in_the_middle_of_dawn_leaves_one_whole_dawn(stage, watch):
    site, pages = stage.site, [watch("worker"), watch("day")]
    with stage.crowd.playing():
        celery_sweeps(site)
        with held_halfway(site, "worker") as who_is_stuck:
            set_deadline(site, "worker")
            assert who_is_stuck() == "worker"
            site.kill("worker")
            stage.crowd.gets_through()
            assert story(site, "worker") == AT_NIGHT
        site.start("worker")
        pages[0].hears("Day 2 begins")
        celery_sweeps(site)
    assert (story(site, "worker"), stage.crowd.failures) == (AT_DAWN, [])
    for page in pages:
        page.equals_a_fresh_load()
    assert "Redis is down" not in site.log_text()


def test_a_web_process_killed_in_the_middle_of_a_hammer_takes_it_once_when_resent(stage, watch):
    site, pages = stage.site, [watch("web"), watch("day")]
    eve = Player(site, stage.sessions["Eve"])
    hammer = {"text": "/vote Bob", "phase": eve.turn("/games/web/"), "key": "hammer"}
    with stage.crowd.playing(), ThreadPoolExecutor(1) as pool:
        with held_halfway(site, "web") as who_is_stuck:
            sending = pool.submit(eve.insist, "/games/web/", **hammer)
            assert who_is_stuck() == "web"
            site.kill("web")
        until(lambda: eve.failures and stage.crowd.failures)
        assert story(site, "web") == [["day 1"], [], ["Ann", "Cat"]]
        site.start("web")
        sending.result()
        eve.insist("/games/web/", **hammer)  # As if the answer had been lost too.
    headings = ["Ann", "Cat", "Eve", "Dusk: Night 1 begins"]
    assert story(site, "web") == [["day 1", "night 1"], ["Bob"], headings]
    for page in pages:
        page.equals_a_fresh_load()


@contextmanager
def refusing(redis):
    redis.stop(signal.SIGKILL)
    try:
        yield
    finally:
        redis.start()


@contextmanager
def hanging(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


@pytest.mark.parametrize(("fault", "leaver"), [(refusing, "Fay"), (hanging, None)])
def test_play_goes_on_without_redis_and_open_sockets_hear_again_after(stage, watch, fault, leaver):
    site, game, pages = stage.site, fault.__name__, [watch("day")]
    cat, dan, eve = (Player(site, stage.sessions[name]) for name in ("Cat", "Dan", "Eve"))
    leaving = leaver and watch(game, leaver)
    with stage.crowd.playing():
        with fault(stage.redis):
            stage.crowd.gets_through()
            pages.append(watch(game))
            # Stands in for the rest of the ten seconds that the web process waits for Celery.
            site.sql("UPDATE games_heartbeat SET swept_at = now() - interval '10 seconds'")
            set_deadline(site, game)
            cat.insist("/games/day/", text=f"Redis is {game}", phase=stage.crowd.turns["day"])
            pages[0].shows(f"Redis is {game}")
            if leaving:
                Player(site, stage.sessions[leaver]).insist("/accounts/logout/")
                until(lambda: leaving.page.title() and leaving.sockets[0].is_closed())
            pages[1].shows("Day 2 begins")
        pages[0].frames.clear()
        pages[0].hears('"type": "post"')
        dan.insist(f"/games/{game}/rooms/host-4/", text="In private")
        eve.insist(f"/games/{game}/", text="In public", phase=eve.turn(f"/games/{game}/"))
        pages[1].hears("In private")
        pages[1].hears("In public")
        celery_sweeps(site)
    assert story(site, game) == [*AT_DAWN[:2], [*AT_DAWN[2], "Eve"]]
    assert stage.crowd.failures == []
    assert "Exception in ASGI application" not in site.log_text()
    for page in pages:
        page.equals_a_fresh_load()
        assert [socket.is_closed() for socket in page.sockets] == [False]


def ten_minutes_pass(stage):
    """The stopped database is started where the site cannot see it, to age its clocks."""
    server, aside = stage.postgres.server, Postgres(free_port())
    server.start("-p", str(aside.port), ready=aside.answers)
    with psycopg.connect(aside.url(stage.site.env["DATABASE_URL"].rpartition("/")[2])) as database:
        database.execute("UPDATE games_heartbeat SET swept_at = swept_at - interval '10 minutes'")
        database.execute("UPDATE games_deadline SET due_at = due_at - interval '10 minutes'")
    server.stop(signal.SIGINT)


def test_a_database_that_crashes_at_dawn_costs_no_text_and_no_time(stage, watch):
    site, pages = stage.site, [watch("database"), watch("day")]
    writer, dan = pages[1].page, Player(site, stage.sessions["Dan"])
    form = {"text": "Without scripts", "phase": stage.crowd.turns["day"], "key": "plain"}
    set_deadline(site, "swallowed", "5 minutes")
    with stage.crowd.playing():
        with held_halfway(site, "database") as who_is_stuck:
            set_deadline(site, "database")
            who_is_stuck()
            stage.postgres.server.stop(signal.SIGQUIT)
        try:
            writer.locator("#text").fill("With scripts")
            writer.locator("#send").click()
            notes = writer.locator("#composer-notes")
            expect(notes).to_contain_text("The site is down for the moment", timeout=PROMPTLY)
            notes.get_by_role("button", name="Stop trying").click()
            expect(writer.locator("#text")).to_have_value("With scripts")
            reply = dan.post("/games/day/", **form)
            assert (reply.status, dan.get("/healthz").status) == (503, 503)
            assert "cannot reach its database" in reply.text
            assert "Without scripts</textarea>" in reply.text
            ten_minutes_pass(stage)
        finally:
            stage.postgres.server.start()
        dan.insist("/games/day/", **form)
        stage.crowd.gets_through()
        writer.locator("#send").click()
        expect(writer.locator("#text")).to_have_value("", timeout=PROMPTLY)
        pages[0].shows("Day 2 begins")
        celery_sweeps(site)
    assert story(site, "database") == AT_DAWN
    assert story(site, "swallowed") == [["day 1"], [], ["Time given back"]]
    dans = site.sql("SELECT source FROM games_post WHERE source LIKE '% scripts' ORDER BY number")
    assert dans == [("Without scripts",), ("With scripts",)]
    for page in pages:
        page.equals_a_fresh_load()

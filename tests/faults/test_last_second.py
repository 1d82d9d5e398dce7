"""Votes race real deadlines, sweeps and each other, across two web processes and Celery."""

import json
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from urllib.parse import urlencode

import psycopg
import pytest

from games.core.arrivals import PATIENCE
from tests.faults.crowd import Player, until
from tests.support.programs import free_port, running
from tests.support.services import redis_process
from tests.support.site import Site

pytestmark = pytest.mark.thorough

SEAT_THE_GAMES = """
import json
from tests.support.cast import Cast, client_for
for slug in "busy waited hung-up slow killed no-redis".split():
    Game.objects.filter(pk=Cast(["mafia_goon", *["vanilla_town"] * 4]).id).update(slug=slug)
names = ["Bob", "Cat", "Dan", "Eve"]
print(json.dumps({name: client_for(name).cookies["sessionid"].value for name in names}))
"""
ANN, BOB = "0", "1"
LEFT = timedelta(seconds=2)
# Long enough for several sweeps.
OVERDUE = timedelta(seconds=3)


@pytest.fixture(scope="module", params=["SQLite", "PostgreSQL"])
def stage(request, tmp_path_factory):
    with redis_process() as (redis_url, redis):
        env = {"REDIS_URL": redis_url}
        if request.param == "PostgreSQL":
            env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
        site = Site(tmp_path_factory.mktemp("last-second"), **env).migrated()
        sessions = json.loads(site.manage("shell", "-v0", "-c", SEAT_THE_GAMES))
        with site.serving(), second_web_process(site) as other:
            yield SimpleNamespace(site=site, other=other, sessions=sessions, redis=redis)
            for name, process in site.processes.items():
                if process.poll() is None:
                    site.kill(name)  # Celery takes seconds to stop politely.


@contextmanager
def second_web_process(site):
    other = SimpleNamespace(port=free_port())
    command = [sys.executable, "-m", "mafiasite", "serve", "--port", str(other.port)]
    log = site.folder / "other.log"
    with running(command, log, ready=lambda: "is at" in log.read_text(), env=site.env):
        yield other


@contextmanager
def lock_held(site):
    """Of the game called "busy", which on SQLite is the lock of every game."""
    if url := site.env.get("DATABASE_URL"):
        with psycopg.connect(url) as connection:
            connection.execute("SELECT 1 FROM games_game WHERE slug = 'busy' FOR UPDATE")
            yield
    else:
        with closing(sqlite3.connect(site.data_dir / "mafiasite.sqlite3", timeout=20)) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


class Race:
    """Cat votes for Ann at the first web process. If that counts, Ann is eliminated."""

    def __init__(self, stage, game):
        self.site, self.game = stage.site, game
        self.cat = Player(stage.site, stage.sessions["Cat"])
        self.others = [Player(stage.other, stage.sessions[name]) for name in ("Dan", "Eve")]
        self.turns = {slug: self.cat.turn(f"/games/{slug}/") for slug in (game, "busy")}
        self.due_at = datetime.now(UTC) + LEFT
        self.site.sql(
            "UPDATE games_deadline SET due_at = %s"
            " WHERE game_id = (SELECT id FROM games_game WHERE slug = %s)",
            [self.due_at, game],
        )

    @contextmanager
    def request(self, game, held_back=0):
        """Sends Cat's vote, less the last bytes. Yields the socket and those."""
        token, session = (self.cat.cookies[name].value for name in ("csrftoken", "sessionid"))
        body = urlencode({"csrfmiddlewaretoken": token, "phase": self.turns[game], "choice": ANN})
        sent = (
            f"POST /games/{game}/vote/ HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: csrftoken={token}; sessionid={session}\r\nContent-Length: {len(body)}\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\n\r\n{body}"
        ).encode()
        with socket.create_connection(("127.0.0.1", self.site.port), timeout=60) as line:
            line.sendall(sent[: len(sent) - held_back])
            yield line, sent[len(sent) - held_back :]

    @contextmanager
    def vote_kept_waiting(self):
        """Behind Cat's move in another game, so that on PostgreSQL its own game is not locked."""
        with ExitStack() as lines:
            with lock_held(self.site):
                lines.enter_context(self.request("busy"))
                time.sleep(0.3)
                line, _ = lines.enter_context(self.request(self.game))
                time.sleep(0.3)
                yield line
                self.wait_until(self.due_at + OVERDUE)
            self.outcome()

    def vote_late(self, player):
        return player.post(f"/games/{self.game}/vote/", choice=BOB, phase=self.turns[self.game])

    def wait_until(self, moment):
        time.sleep(max(0, (moment - datetime.now(UTC)).total_seconds()))

    def outcome(self):
        """The dead, and how many votes were stored, once the day has ended."""
        of_game = "JOIN games_game g ON g.id = game_id WHERE g.slug = %s"

        def rows(query):
            return self.site.sql(query.format(of_game), [self.game])

        until(lambda: rows("SELECT 1 FROM games_phase {} AND ended_at IS NOT NULL"))
        dead = rows("SELECT name FROM games_player {} AND NOT alive")
        votes = rows("SELECT 1 FROM games_vote JOIN games_phase p ON p.id = games_vote.phase_id {}")
        return [name for (name,) in dead], len(votes)


def test_neither_a_sweep_nor_a_later_vote_elsewhere_passes_a_vote_that_waits(stage):
    race = Race(stage, "waited")
    with ThreadPoolExecutor() as pool, race.vote_kept_waiting():
        race.wait_until(race.due_at + timedelta(milliseconds=10))
        late = [pool.submit(race.vote_late, player) for player in race.others]
    assert [reply.result().status for reply in late] == [302, 302]
    assert race.outcome() == (["Ann"], 1)


def test_a_vote_that_has_arrived_cannot_be_taken_back_by_hanging_up(stage):
    race = Race(stage, "hung-up")
    with race.vote_kept_waiting() as line:
        line.close()
    assert race.outcome() == (["Ann"], 1)


def test_a_vote_begun_in_time_and_finished_late_is_late_and_holds_nothing_up(stage):
    race = Race(stage, "slow")
    with race.request("slow", held_back=1) as (line, rest):
        assert race.outcome() == ([], 0)
        assert datetime.now(UTC) < race.due_at + PATIENCE / 2
        line.sendall(rest)
        assert line.recv(12) == b"HTTP/1.1 302"
    assert race.outcome() == ([], 0)


def test_a_killed_process_takes_its_waiting_moves_with_it(stage):
    race = Race(stage, "killed")
    with race.vote_kept_waiting():
        stage.site.kill("web")
    assert datetime.now(UTC) < race.due_at + PATIENCE / 2
    stage.site.start("web")
    assert race.outcome() == ([], 0)


def test_a_vote_is_waited_for_while_redis_is_down(stage):
    """Last, since Redis stays down."""
    stage.redis.stop(signal.SIGKILL)
    until(lambda: stage.site.sql("SELECT 1 FROM games_heartbeat WHERE via = 'web'"))
    race = Race(stage, "no-redis")
    with ThreadPoolExecutor() as pool, race.vote_kept_waiting():
        race.wait_until(race.due_at + timedelta(milliseconds=10))
        pool.submit(race.vote_late, race.others[0])
    assert race.outcome() == (["Ann"], 1)

"""The real site in processes of its own, started as an operator would start it."""

import atexit
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import psycopg

from tests.support.programs import free_port, running

CHECKOUT = Path(__file__).resolve().parents[2]
PASSWORD = "a quiet night in"


class Site:
    """With a DATABASE_URL it uses PostgreSQL, and with a REDIS_URL it runs a worker and beat."""

    def __init__(self, folder, **environment):
        self.folder = folder
        self.data_dir = folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.logs = {}
        self.processes = {}
        self.env = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "mafiasite.settings",
            "MAFIASITE_DATA_DIR": str(self.data_dir),
            "PYTHONPATH": str(CHECKOUT),
            "PYTHONUNBUFFERED": "1",
            **environment,
        }
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)

    def migrated(self):
        """Starts from a copy of an empty site's database, since migrating one takes seconds."""
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.support.served"
        if url := self.env.get("DATABASE_URL"):
            server, _, name = url.rpartition("/")
            template = _empty_site(server)
            with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                connection.execute(f"DROP DATABASE {name}")
                connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        else:
            self.data_dir.mkdir(mode=0o700, exist_ok=True)
            shutil.copy(_empty_site(""), self.data_dir)
        return self

    @contextmanager
    def serving(self):
        with ExitStack() as self._running:
            self.start("web")
            if "REDIS_URL" in self.env:
                self.start("worker")
                self.start("beat")
            yield self

    def start(self, name):
        """Only while it is serving. A process that has been killed may be started again."""
        log, tick = self.folder / f"{name}.log", self.data_dir / "beat-tick"
        starts = log.read_text().count("[queues]") if log.exists() else 0
        command, ready = {
            "web": (f"mafiasite serve --port {self.port}", self._healthy),
            "worker": (
                "celery -A mafiasite worker --concurrency 1 --without-mingle",
                lambda: log.read_text().count("[queues]") > starts,
            ),
            "beat": ("celery -A mafiasite beat", tick.exists),
        }[name]
        if name == "beat":
            tick.unlink(missing_ok=True)
        self._start(self._running, name, command, ready)

    def kill(self, name):
        """With its children, and no chance to tidy up."""
        os.killpg(self.processes[name].pid, signal.SIGKILL)
        self.processes[name].wait()

    def run(self, *args, **environment):
        """Run `mafiasite ARGS`, whether or not it succeeds."""
        return subprocess.run(
            [sys.executable, "-m", "mafiasite", *args],
            env={**self.env, **environment},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )

    def manage(self, *args, **environment):
        """Run `mafiasite ARGS`, which must succeed, and return what it printed."""
        result = self.run(*args, **environment)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def sql(self, query, params=()):
        """Run and commit one statement, with %s placeholders on both databases. Returns rows."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                cursor = connection.execute(query, params or None)
                return cursor.fetchall() if cursor.description else []
        path = self.data_dir / "mafiasite.sqlite3"
        with closing(sqlite3.connect(path, timeout=20)) as connection, connection:
            values = [_as_django_stores(value) for value in params]
            return connection.execute(query.replace("%s", "?"), values).fetchall()

    def copy_database(self):
        """Of a site on SQLite. It has no heartbeat, so putting it back is no outage."""
        copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.data_dir / "mafiasite.sqlite3", timeout=20)) as live:
            live.backup(copy)
        with copy:
            copy.execute("DELETE FROM games_heartbeat")
        return copy

    def put_back(self, copy):
        with closing(sqlite3.connect(self.data_dir / "mafiasite.sqlite3", timeout=20)) as live:
            copy.backup(live)

    def log_text(self):
        return "\n".join(log.read_text() for log in self.logs.values())

    def _start(self, stack, name, command, ready):
        self.logs[name] = self.folder / f"{name}.log"
        argv = [sys.executable, "-m", *command.split()]
        env = {**self.env, "PGAPPNAME": name}
        self.processes[name] = stack.enter_context(
            running(argv, self.logs[name], ready=ready, env=env, cwd=self.folder)
        )

    def _healthy(self):
        try:
            self.get("/healthz").close()
        except OSError:
            return False
        return True

    def get(self, path, **headers):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return direct.open(urllib.request.Request(self.url + path, headers=headers), timeout=10)


@cache
def _empty_site(server):
    """The name of a migrated database on that PostgreSQL server, or else an SQLite file."""
    folder = Path(tempfile.mkdtemp(prefix="mafiasite-empty-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    if not server:
        Site(folder).manage("migrate")
        return folder / "data" / "mafiasite.sqlite3"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        connection.execute("CREATE DATABASE empty_site")
    Site(folder, DATABASE_URL=f"{server}/empty_site").manage("migrate")
    return "empty_site"


def _as_django_stores(value):
    if isinstance(value, datetime):
        return str(value.astimezone(UTC).replace(tzinfo=None))
    return value


def register(page, site, name):
    """Create an account in a Playwright page, which ends up logged in at the lobby."""
    page.goto(f"{site.url}/accounts/signup/")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.wait_for_url(f"{site.url}/")

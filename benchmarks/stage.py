"""Throwaway servers on loopback, and the sites that the benchmarks run on them."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psycopg

from benchmarks.visitor import Visitor
from tests.support.programs import free_port, running
from tests.support.services import Postgres, postgres_server, redis_server
from tests.support.site import CHECKOUT, Site

PEERS = CHECKOUT / ".venv-peers" / "bin" / "python"


@dataclass(frozen=True, slots=True)
class Stage:
    folder: Path
    postgres: Postgres
    redis_url: str

    @property
    def postgres_pid(self) -> int:
        server: Any = self.postgres.server
        return int(server.process.pid)

    def site(self, *, postgres: bool = True, redis: bool = False) -> Site:
        """Migrated, on a database of its own, and not yet serving."""
        env = {"DATABASE_URL": self.postgres.new_database()} if postgres else {}
        if redis:
            env["REDIS_URL"] = self.redis_url
        site = Site(Path(tempfile.mkdtemp(dir=self.folder)), **env)
        site.manage("migrate")
        return site

    def statements(self, site: Site) -> int:
        """How many statements the site's database has run, by PostgreSQL's own count."""
        with psycopg.connect(self.postgres.url(), autocommit=True) as connection:
            connection.execute("CREATE EXTENSION IF NOT EXISTS pg_stat_statements")
            ((count,),) = connection.execute(
                "SELECT coalesce(sum(calls), 0) FROM pg_stat_statements"
                " JOIN pg_database ON oid = dbid WHERE datname = %s",
                [site.env["DATABASE_URL"].rpartition("/")[2]],
            )
        return int(count)


@contextmanager
def stage() -> Iterator[Stage]:
    # Commits reach the disk, as on a real site.
    settings = ["fsync=on", "max_connections=200", "shared_preload_libraries=pg_stat_statements"]
    with (
        tempfile.TemporaryDirectory(prefix="mafiasite-bench-") as folder,
        postgres_server(*settings) as postgres,
        redis_server() as redis_url,
    ):
        yield Stage(Path(folder), postgres, redis_url)


def ask(
    module: str, *args: object, python: Path | str = sys.executable, env: Mapping[str, str] | None
) -> Any:
    """Runs a module in a process of its own, and returns the JSON that it prints."""
    command = [str(python), "-m", f"benchmarks.{module}", *map(str, args)]
    done = subprocess.run(command, env=env, cwd=CHECKOUT, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def inside(site: Site, module: str, *args: object) -> Any:
    """Runs a module of `benchmarks.inside` with the site's own settings."""
    return ask(f"inside.{module}", *args, env=site.env)


@contextmanager
def web_process(site: Site) -> Iterator[tuple[int, "subprocess.Popen[bytes]"]]:
    """One more web process for a site, with no Celery beside it. Yields its port."""
    port = free_port()
    command = [sys.executable, "-m", "mafiasite", "serve", "--port", str(port)]
    log = site.logs[f"web-{port}"] = site.folder / f"web-{port}.log"
    with running(command, log, ready=lambda: answers(port), env=site.env, cwd=site.folder) as web:
        yield port, web


@contextmanager
def second_worker(site: Site) -> Iterator["subprocess.Popen[bytes]"]:
    command = "-m celery -A mafiasite worker --concurrency 1 --without-mingle -n second"
    log = site.logs["second worker"] = site.folder / "second-worker.log"
    log.unlink(missing_ok=True)
    with running(
        [sys.executable, *command.split()],
        log,
        ready=lambda: "[queues]" in log.read_text(),
        env=site.env,
        cwd=site.folder,
    ) as worker:
        yield worker


@contextmanager
def peer_server(application: str, folder: Path, env: Mapping[str, str]) -> Iterator[int]:
    """A peer under the server that the site uses. Yields its port."""
    port = free_port()
    command = [str(PEERS), "-m", "uvicorn", application, "--port", str(port), "--no-access-log"]
    log = folder / f"peer-{port}.log"
    with running(command, log, ready=lambda: answers(port), env=env, cwd=CHECKOUT):
        yield port


def answers(port: int) -> bool:
    try:
        Visitor(port).request("GET", "/healthz")
    except OSError:
        return False
    return True

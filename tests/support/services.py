"""Throwaway PostgreSQL and Redis servers, so that tests never touch one that holds real data."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
import redis

from tests.support.programs import free_port, require, running


@dataclass
class Postgres:
    port: int

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def postgres_server(*settings):
    """Each of `settings` is a name=value for the server."""
    # Debian keeps the server's programs off the PATH.
    initdb = Path(require("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin")))).resolve()
    # Not under pytest's tmp_path, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="mafiasite-postgres-") as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        setup = "-D data -U postgres -A trust -E UTF8 --no-locale --no-sync"
        subprocess.run([initdb, *setup.split()], check=True, stdout=subprocess.DEVNULL, **options)
        server = Postgres(free_port())
        flags = f"-D data -F -h 127.0.0.1 -p {server.port} -c unix_socket_directories="
        command = [initdb.with_name("postgres"), *flags.split(), *(f"--{s}" for s in settings)]
        log = Path(folder, "log")
        with running(command, log, ready=server.answers, stop=signal.SIGINT, **options):
            yield server


@contextmanager
def redis_server():
    """Yields the server's URL."""
    port = free_port()
    command = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    url = f"redis://127.0.0.1:{port}/0"
    with (
        tempfile.TemporaryDirectory(prefix="mafiasite-redis-") as folder,
        running(command, Path(folder, "log"), ready=lambda: _redis_answers(url), cwd=folder),
    ):
        yield url


def _redis_answers(url):
    try:
        with redis.Redis.from_url(url) as client:
            return client.ping()
    except redis.ConnectionError:
        return False

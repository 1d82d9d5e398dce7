"""Throwaway PostgreSQL and Redis servers, so that tests never touch one that holds real data."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
import redis

from tests.support.programs import free_port, require, running


class Server(ExitStack):
    """A program that a test may stop, and start again on the same files and port."""

    def __init__(self, command, log, **options):
        super().__init__()
        self.command, self.log, self.options = command, log, options

    def start(self, *more, **options):
        run = running([*self.command, *more], self.log, **self.options | options)
        self.process = self.enter_context(run)
        return self

    def stop(self, how):
        self.process.send_signal(how)
        self.process.wait(60)


@dataclass
class Postgres:
    port: int
    server: Server | None = None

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
        server.server = Server(command, log, ready=server.answers, stop=signal.SIGINT, **options)
        with server.server.start():
            yield server


@contextmanager
def redis_server():
    """Yields the server's URL."""
    with redis_process() as (url, _):
        yield url


@contextmanager
def redis_process(*options):
    """Yields its URL and its `Server`."""
    port = free_port()
    command = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    command += options
    url = f"redis://127.0.0.1:{port}/0"
    with (
        tempfile.TemporaryDirectory(prefix="mafiasite-redis-") as folder,
        Server(command, Path(folder, "log"), ready=lambda: _redis_answers(url), cwd=folder) as one,
    ):
        yield url, one.start()


def _redis_answers(url):
    try:
        with redis.Redis.from_url(url) as client:
            return client.ping()
    except redis.ConnectionError:
        return False

import fcntl
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader

from mafiasite.accounts import first_admin
from mafiasite.address import remember_address, site_url
from mafiasite.checks import ONE_PROCESS
from mafiasite.key_changes import note_key
from mafiasite.limits.traffic import LONGEST_FRAME

EVERY_INTERFACE = {"0.0.0.0", "::"}  # noqa: S104


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="Default: 8000.")
        parser.add_argument("--host", default="127.0.0.1", help="Default: this machine only.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        # The port comes first: if the site is already running on it, nothing gets migrated.
        with _listen(host, port) as listener, _alone_unless_redis():
            _refuse_newer_database()
            call_command("migrate", interactive=False, verbosity=0)
            if warning := note_key():
                self.stderr.write(warning)
            call_command("collectstatic", interactive=False, verbosity=0)
            name = "127.0.0.1" if host in EVERY_INTERFACE else f"[{host}]" if ":" in host else host
            settings.ALLOWED_HOSTS.append(name)
            remember_address(f"http://{name}:{listener.getsockname()[1]}")
            self._greet(host)
            connections.close_all()
            config = uvicorn.Config(
                "mafiasite.asgi:application",
                lifespan="on",
                log_config=None,
                access_log=False,  # It would hold reset links, and show who acts at night.
                ws_max_size=LONGEST_FRAME,
                proxy_headers=bool(settings.TRUSTED_PROXIES),
                forwarded_allow_ips=settings.TRUSTED_PROXIES,
                server_header=False,
                # Longer than a proxy keeps an idle connection, or a post could meet one closing.
                timeout_keep_alive=130,
                timeout_graceful_shutdown=5,
            )
            with suppress(KeyboardInterrupt):
                uvicorn.Server(config).run(sockets=[listener])

    def _greet(self, host: str) -> None:
        self.stdout.write(f"Mafiasite is at {site_url()}/ (Ctrl+C stops it)")
        self.stdout.write(f"Its files are in {settings.DATA_DIR}")
        if link := first_admin.link():
            self.stdout.write(f"It has no admin yet. To become one, open {link}")
        if host in EVERY_INTERFACE and not settings.SITE_URL:
            self.stdout.write("Other machines are refused until MAFIASITE_URL names this one.")
        self.stdout.flush()


def _refuse_newer_database() -> None:
    """`migrate` passes over what it does not know, and games would then fail one by one."""
    loader = MigrationLoader(connection)
    replaced = {key for squashed in loader.replacements.values() for key in squashed.replaces}
    for app, name in loader.applied_migrations.keys() - loader.disk_migrations.keys() - replaced:
        if app in loader.migrated_apps:
            raise CommandError(
                f"A newer Mafiasite has upgraded this database, with the migration {app}.{name}. "
                "Install that release, or restore an older backup into an empty database."
            )


@contextmanager
def _alone_unless_redis() -> Iterator[None]:
    """The system drops the lock when its process ends, however that happens."""
    with (settings.DATA_DIR / "web.lock").open("a+") as file:
        try:
            fcntl.flock(
                file, (fcntl.LOCK_SH if settings.REDIS_URL else fcntl.LOCK_EX) | fcntl.LOCK_NB
            )
        except BlockingIOError:
            raise CommandError(
                f"Another web process is already serving {settings.DATA_DIR}. {ONE_PROCESS}"
            ) from None
        yield


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise CommandError("The port must be between 0 and 65535.")
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CommandError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

"""A restore replaces every row in one transaction, so it happens wholly or not at all."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from games.core.outages import make_up_for_outage
from games.models import Game, Heartbeat
from mafiasite.accounts.models import User
from mafiasite.backups import archive, tables
from mafiasite.backups.archive import BackupError, Header
from mafiasite.backups.taking import take
from mafiasite.datadir import private_file
from mafiasite.logs import describe


def restore(path: Path, *, replace: bool = False) -> Header:
    header = archive.verify(path)
    tables.tables_at(header.migrations)  # Refuses a newer release's file...
    tables.tables_at(tables.applied_migrations())  # ...or database.
    if not replace:
        _require_empty()
    try:
        with _brought_up_to_date(path, header) as current:
            call_command("migrate", interactive=False, verbosity=0)
            _load(current, header)
    except (DataError, IntegrityError, ValidationError) as error:
        # Not the database's own words, which quote the row.
        fault = describe(error.__cause__ or error)
        raise BackupError(f"This database refuses one of the backup's rows ({fault}).") from error
    if header.secret_key and not os.environ.get("MAFIASITE_SECRET_KEY"):
        with private_file(settings.DATA_DIR / "secret_key") as file:
            file.write(header.secret_key.encode())
    return header


def _require_empty() -> None:
    present = connection.introspection.table_names()
    users, games = (m.objects.count() if m._meta.db_table in present else 0 for m in (User, Game))
    if users or games:
        raise BackupError(
            f"This site is not empty: it has {users} account{'s' * (users != 1)} and {games} "
            f"game{'s' * (games != 1)}. To erase them for good and restore, add --replace."
        )


@transaction.atomic
def _load(path: Path, header: Header) -> None:
    found = tables.tables_at(tables.applied_migrations())
    tables.replace(found, archive.contents(path))
    tables.resume_ids(found, header.last_ids)
    # Lists this release's setups and models, which the backup's rows have just replaced.
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
    # The time since the backup is an outage. It is made up before any sweep can see the games.
    Heartbeat.objects.get_or_create(pk=1, defaults={"swept_at": header.taken_at, "via": "restore"})
    make_up_for_outage()


@contextmanager
def _brought_up_to_date(path: Path, header: Header) -> Iterator[Path]:
    """An older backup is migrated in a database of its own, so a failure costs the site nothing."""
    graph = MigrationLoader(None).graph
    if set(graph.nodes) <= set(header.migrations):
        yield path
        return
    had = {key for key in header.migrations if key in graph}
    latest = sorted(had - {parent.key for key in had for parent in graph.node_map[key].parents})
    with tempfile.TemporaryDirectory(prefix="restore-", dir=settings.DATA_DIR) as folder:
        current = Path(folder, "current.gz")
        with _scratch_database(Path(folder, "scratch.sqlite3")):
            MigrationExecutor(connection).migrate(latest)
            with transaction.atomic():
                found = tables.tables_at(header.migrations)
                tables.replace(found, archive.contents(path))
                tables.resume_ids(found, header.last_ids)
            MigrationExecutor(connection).migrate(graph.leaf_nodes())
            with current.open("wb") as out:
                take(out)
        yield current


@contextmanager
def _scratch_database(path: Path) -> Iterator[None]:
    """It stands in as the default, since that is what a data migration's queries use."""
    real = connections["default"]
    options = {"init_command": "PRAGMA synchronous=OFF"}
    described = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": options}
    connections["default"] = DatabaseWrapper({**real.settings_dict, **described})
    try:
        yield
    finally:
        connections["default"].close()
        connections["default"] = real

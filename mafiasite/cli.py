"""The `mafiasite` command: Django's own, with plain words for set-up mistakes."""

import os
import sys
from importlib.metadata import version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from mafiasite.logs import full_disk

USAGE = """\
Usage: mafiasite COMMAND

  serve             Bring the database up to date, then serve the site.
  demo              Add a made-up game in progress, and print its logins.
  createsuperuser   Make an account for /admin/.
  resetlink NAME    Print a link with which a user can choose a new password.
  ban NAME          Ban an account, with a --reason.
  sendtestemail TO  Try the mail settings.
  backup            Write the whole site to one file.
  restore FILE      Load a backup.
  check --deploy    Look for risky settings.

`mafiasite help COMMAND` gives its options, and `mafiasite help` lists Django's commands too.
Settings are environment variables: see docs/self-hosting.md.
"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafiasite.settings")
    command = sys.argv[1] if len(sys.argv) > 1 else ""
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        sys.stdout.write(USAGE)
        return
    if sys.argv[1:] == ["--version"]:
        sys.stdout.write(f"Mafiasite {version('mafiasite')}, on Django {django.get_version()}\n")
        return
    if command == "serve":
        os.environ["MAFIASITE_WEB_PROCESS"] = "true"
    try:
        # Django would hide a bad setting behind "Unknown command".
        from django.conf import settings

        settings.INSTALLED_APPS  # noqa: B018
        execute_from_command_line(["mafiasite", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"mafiasite: {error}")
    except DatabaseError:
        problem = _database_problem(migrating=command in {"migrate", "serve"})
        if problem is None:
            raise
        sys.exit(f"mafiasite: {problem}")


def _database_problem(*, migrating: bool) -> str | None:
    """Explain a database error, if its cause is one that the operator can mend."""
    if full := full_disk():
        return f"{full}. Free some space, then try again."
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        return f"cannot reach the database. Check DATABASE_URL and MAFIASITE_DATA_DIR.\n{error}"
    if not migrating and executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return "the database is not set up for this version. Run `mafiasite migrate` first."
    return None

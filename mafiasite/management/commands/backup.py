import os
import stat
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from mafiasite.backups.archive import BackupError, is_backup
from mafiasite.backups.taking import take
from mafiasite.datadir import private_file


class Command(BaseCommand):
    help = "Write the whole site to one file, while it runs. The file holds every role."
    requires_system_checks = []  # A bad setting must never stand between a site and its backup.

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            help="A file, a folder, or - for stdout. Default: backups/ in the data folder.",
        )

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        try:
            if file != "-":
                path = _destination(file)
                with private_file(path) as out:
                    rows = take(out)
                self.stdout.write(f"Wrote {rows:,} rows to {path}")
                self.stdout.write("Keep it private: it holds every role, and the site's key.")
            elif sys.stdout.isatty():
                raise CommandError("Send it to a file or a pipe: mafiasite backup - > FILE")
            else:
                _make_private(sys.stdout.fileno())
                take(sys.stdout.buffer)
        except BackupError as error:
            raise CommandError(str(error)) from error
        except OSError as error:
            raise CommandError(f"Cannot write {file or 'it'}: {error.strerror}.") from error


def _make_private(descriptor: int) -> None:
    """A shell's `>` makes a file that everyone can read."""
    if stat.S_ISREG(os.fstat(descriptor).st_mode):
        os.fchmod(descriptor, 0o600)


def _destination(file: str | None) -> Path:
    path = Path(file) if file else settings.DATA_DIR / "backups"
    if not file:
        path.mkdir(mode=0o700, exist_ok=True)
    if path.is_dir():
        return path / f"mafiasite-{timezone.now():%Y-%m-%d-%H%M%S}.backup.gz"
    if path.exists() and not (path.is_file() and (not path.stat().st_size or is_backup(path))):
        raise CommandError(f"{path} exists and is not a backup, so it is left alone.")
    return path

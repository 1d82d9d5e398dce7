import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from games.models import Game
from mafiasite.accounts.models import User
from mafiasite.backups.archive import BackupError
from mafiasite.backups.restoring import restore


class Command(BaseCommand):
    help = "Fill this site from a backup, made on either database by this or an earlier release."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="What `backup` wrote, or - for standard input.")
        parser.add_argument(
            "--replace",
            "--force",
            action="store_true",
            help="Erase the accounts and games that this site already has.",
        )

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        try:
            with _on_disk(file) as path:
                header = restore(path, replace=replace)
        except BackupError as error:
            raise CommandError(f"{error} Nothing was restored.") from error
        running = Game.objects.filter(status=Game.Status.RUNNING).count()
        self.stdout.write(
            f"Restored the site as of {header.taken_at:%Y-%m-%d %H:%M} UTC. Accounts: "
            f"{User.objects.count():,}. Games: {Game.objects.count():,} ({running:,} running)."
        )
        if header.secret_key is None:
            self.stdout.write("Give it the old MAFIASITE_SECRET_KEY to keep everyone logged in.")
        self.stdout.write("Start the site, or restart all its processes if it is running.")


@contextmanager
def _on_disk(file: str) -> Iterator[Path]:
    """It is read twice: once to check it, and once to load it."""
    if file == "-":
        with tempfile.NamedTemporaryFile(dir=settings.DATA_DIR) as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            yield Path(copy.name)
        return
    try:
        Path(file).open("rb").close()
    except OSError as error:
        raise BackupError(f"Cannot read {file}: {error.strerror}.") from error
    yield Path(file)

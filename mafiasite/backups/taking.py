"""A backup reads one snapshot and takes no lock, so play goes on meanwhile."""

import os
from typing import IO

from django.conf import settings
from django.utils import timezone

from games.snapshot import snapshot
from mafiasite.backups import archive, tables
from mafiasite.backups.archive import BackupError, Header


def take(out: IO[bytes]) -> int:
    """Returns the number of rows."""
    with snapshot():
        migrations = tables.applied_migrations()
        if not migrations:
            raise BackupError("There is no site here. Check MAFIASITE_DATA_DIR and DATABASE_URL.")
        found = tables.tables_at(migrations)
        header = Header(
            taken_at=timezone.now(),
            migrations=migrations,
            secret_key=None if os.environ.get("MAFIASITE_SECRET_KEY") else settings.SECRET_KEY,
            last_ids=tables.last_ids(found),
        )
        return archive.write(out, header, tables.dump(found))

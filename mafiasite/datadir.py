"""The folder that holds the secret key, the SQLite database and collected static files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.core.exceptions import ImproperlyConfigured


def default_data_dir(checkout: Path | None) -> Path:
    if checkout:
        return checkout / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "mafiasite"


def prepare_data_dir(path: Path) -> Path:
    path = path.expanduser().resolve()
    try:
        # Private, because the database in it holds every role.
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use {path} for data ({error.strerror}). Set MAFIASITE_DATA_DIR to a folder "
            "that you can write to."
        ) from error
    return path


def kept_secret_key(data_dir: Path) -> str:
    """Read the key, making it on first use. Processes that start together get the same one."""
    path = data_dir / "secret_key"
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=data_dir) as draft:  # Made with mode 0600.
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # A link appears whole, and never replaces a key that another process just made.
                os.link(draft.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"cannot write {path} ({error.strerror}).") from error
    return path.read_text().strip()


@contextmanager
def private_file(path: Path) -> Iterator[IO[bytes]]:
    """Appears whole or not at all, with mode 0600."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)

"""The folder that holds the secret key, the SQLite database and collected static files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
    if not (key := path.read_text().strip()):
        raise ImproperlyConfigured(
            f"{path} is empty. Put the site's key back in it, or delete it to have a new one made, "
            "which logs everyone out."
        )
    return key


def private_database(path: Path) -> Path:
    """The folder may be open to all. SQLite gives its other files the mode of this one."""
    try:
        if not path.exists():
            path.touch(mode=0o600)
        for file in path.parent.glob(f"{path.name}*"):
            with suppress(FileNotFoundError):  # Another process has just closed its journal.
                if file.stat().st_mode & 0o077:
                    file.chmod(file.stat().st_mode & 0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot make {path} private ({error.strerror}), and it holds every role. "
            "Run the site as the user who owns its data folder."
        ) from error
    return path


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

"""The file: gzipped lines of JSON. A header, each table followed by its rows, and a last line.

A later release must read every earlier `FORMAT_VERSION`.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Any, Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

FORMAT = "mafiasite-backup"
FORMAT_VERSION = 1
_OPENING = f'{{"format":"{FORMAT}"'.encode()

Row = list[Any]


class BackupError(Exception):
    """The message is for the operator."""


class Header(BaseModel):
    format: Literal["mafiasite-backup"] = "mafiasite-backup"
    version: int = FORMAT_VERSION
    taken_at: AwareDatetime
    # They say what shape the rows have, and which migrations a later release must still run.
    migrations: list[tuple[str, str]]
    # None if the environment gave it.
    secret_key: str | None
    # The last id that each table gave out, which its rows may no longer show.
    last_ids: dict[str, int]


class TableStart(BaseModel):
    table: str
    columns: list[str]


def write(out: IO[bytes], header: Header, lines: Iterable[TableStart | Row]) -> int:
    """Returns the number of rows."""
    rows = 0
    with gzip.GzipFile("", "wb", compresslevel=5, fileobj=out) as file:
        file.write(f"{header.model_dump_json()}\n".encode())
        for line in lines:
            text = json.dumps(line) if isinstance(line, list) else line.model_dump_json()
            file.write(f"{text}\n".encode())
            rows += isinstance(line, list)
        file.write(f"{json.dumps({'rows': rows})}\n".encode())
    return rows


def is_backup(path: Path) -> bool:
    try:
        with gzip.open(path) as file:
            return file.read(len(_OPENING)) == _OPENING
    except (OSError, EOFError, zlib.error):
        return False


def verify(path: Path) -> Header:
    """Reads to the end, where gzip keeps its checksum."""
    if not is_backup(path):
        raise BackupError(
            "That is not a Mafiasite backup, or its start is damaged. "
            "Give the file as `mafiasite backup` wrote it, still compressed."
        )
    first = next(_lines(path))
    if isinstance(version := first.get("version"), int) and version > FORMAT_VERSION:
        raise BackupError(
            f"That backup is in format {version}, from a newer Mafiasite. Upgrade this one first."
        )
    for _ in contents(path):
        pass
    try:
        return Header.model_validate(first)
    except ValidationError:
        raise _damaged("its header is incomplete") from None


def contents(path: Path) -> Iterator[TableStart | Row]:
    lines = _lines(path)
    next(lines)
    table, rows = None, 0
    for line in lines:
        if isinstance(line, list) and table and len(line) == len(table.columns):
            rows += 1
            yield line
        elif line == {"rows": rows} and next(lines, None) is None:
            return
        else:
            try:
                table = TableStart.model_validate(line)
            except ValidationError:
                raise _damaged("rows are missing or out of place") from None
            yield table
    raise _damaged("it ends too soon")


def _lines(path: Path) -> Iterator[Any]:
    try:
        with gzip.open(path) as file:
            yield from map(json.loads, file)
    except EOFError:
        raise _damaged("it ends too soon") from None
    except (gzip.BadGzipFile, zlib.error, ValueError):
        raise _damaged("its bytes have changed") from None


def _damaged(how: str) -> BackupError:
    return BackupError(f"That backup is damaged: {how}. Use another copy.")

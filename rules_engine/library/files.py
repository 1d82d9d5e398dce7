"""TOML and JSON as people really save them, with faults that say where and why."""

import codecs
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from rules_engine.rules.faults import UnplayableError
from rules_engine.text.words import did_you_mean

DATA = Path(__file__).parent / "data"
MAX_BYTES = 1_000_000

Model = TypeVar("Model", bound=BaseModel)


def read_file(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise UnplayableError(f"cannot be read: {error.strerror}") from None


def read_bytes(raw: bytes) -> dict[str, Any]:
    """The content decides between TOML and JSON, so a wrong file ending does no harm."""
    if len(raw) > MAX_BYTES:
        raise UnplayableError("the file is larger than the limit of 1 MB")
    text = _decode(raw).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = _as_typed(text)
    if not text.strip():
        raise UnplayableError("the file is empty")
    # JSON has no comments, but a file that opens with one should be told so in JSON's terms.
    is_json = text.lstrip().startswith(("{", "//", "/*"))
    try:
        table: dict[str, Any] = (
            json.loads(text.rstrip(), object_pairs_hook=_once) if is_json else tomllib.loads(text)
        )
    except UnplayableError:
        raise
    except RecursionError:
        raise UnplayableError("the file is nested too deeply") from None
    except ValueError as error:
        hint = "; use straight quotes, not curly ones" if re.search("[“”]", text) else ""
        raise UnplayableError(f"not valid {'JSON' if is_json else 'TOML'}: {error}{hint}") from None
    return table


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in raw[:2]:
        encodings = ["utf-16-be" if raw.startswith(b"\0") else "utf-16-le"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise UnplayableError("the file is not text; save it as UTF-8")


def _as_typed(text: str) -> str:
    """Undo what pasting from a forum or a chat adds, keeping every line at its number."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    if text.lstrip().startswith("```"):
        return re.sub(r"(?m)^ *```\w* *$", "", text)
    return text


def _once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let a second player of the same name silently replace the first."""
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise UnplayableError(f'"{key}" is given twice')
        table[key] = value
    return table


def as_id(typed: str) -> str:
    """Reads "Mafia Goon" as `mafia_goon`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFKC", typed).strip().casefold())


def with_id_keys(table: dict[str, Any]) -> dict[str, Any]:
    return _once([(as_id(key), value) for key, value in table.items()])


def parse(model: type[Model], table: dict[str, Any], *, under: str = "") -> Model:
    # Programs write null for a part that they leave out. A null house rule stays a fault.
    given = {key: value for key, value in table.items() if under or value is not None}
    try:
        return model.model_validate(with_id_keys(given))
    except ValidationError as error:
        raise UnplayableError(*_faults(error, model.model_fields, under)) from None


def _faults(error: ValidationError, keys: Iterable[str], under: str) -> list[str]:
    faults = []
    for fault in error.errors():
        steps = [str(step + 1) if isinstance(step, int) else step for step in fault["loc"]]
        place = ".".join(filter(None, [under, *steps]))
        if fault["type"] == "extra_forbidden":
            noun = "option" if under == "options" else "key"
            faults.append(f'unknown {noun} "{".".join(steps)}"{did_you_mean(steps[-1], keys)}')
        elif fault["type"] == "missing":
            faults.append(f'"{place}" is missing')
        elif fault["type"] == "value_error":
            cause = fault["msg"].removeprefix("Value error, ")
            faults.append(f"{place}: {cause}" if steps else cause)
        else:
            faults.append(f"{place}: {fault['msg']}, not {str(fault['input'])[:40]!r}")
    return faults

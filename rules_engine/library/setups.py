"""The shipped setups, and setup files."""

import re
from functools import cache
from pathlib import Path

from rules_engine.library.files import (
    DATA,
    as_id,
    file_bytes,
    parse,
    read_bytes,
    read_file,
    reading,
)
from rules_engine.library.series import Series
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import Setup
from rules_engine.text.words import did_you_mean


@cache
def setup_sources() -> dict[str, str]:
    """The text of every shipped setup, by id."""
    sources = {path.stem: path.read_text("utf-8") for path in (DATA / "setups").glob("*.toml")}
    for path in (DATA / "series").glob("*.toml"):
        for size, source in parse(Series, read_file(path)).sources():
            sources[f"{path.stem}-{size}"] = source

    def naturally(id_: str) -> list[str]:
        return [part.zfill(3) if part.isdecimal() else part for part in re.split(r"(\d+)", id_)]

    return {id_: sources[id_] for id_ in sorted(sources, key=naturally)}


@cache
def setups() -> dict[str, Setup]:
    return {id_: parse(Setup, read_bytes(text.encode())) for id_, text in setup_sources().items()}


def find_setup(id_or_path: str) -> Setup:
    with reading(setup_bytes(id_or_path)) as table:
        return parse(Setup, table)


def setup_bytes(id_or_path: str) -> bytes:
    if shipped := setup_sources().get(as_id(id_or_path).replace("_", "-")):
        return shipped.encode()
    path = Path(id_or_path)
    if path.suffix or len(path.parts) > 1 or (len(id_or_path) < 200 and path.exists()):
        return file_bytes(path)
    hint = did_you_mean(id_or_path, setup_sources())
    raise UnplayableError(f"no setup or file has that name{hint}")

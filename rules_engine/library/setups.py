"""The shipped setups, and setup files."""

import re
from functools import cache
from pathlib import Path

from rules_engine.library.files import DATA, as_id, parse, read_file
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import Setup
from rules_engine.text.words import did_you_mean


@cache
def setups() -> dict[str, Setup]:
    def naturally(path: Path) -> list[str]:
        return [part.zfill(3) for part in re.split(r"(\d+)", path.stem)]

    paths = sorted((DATA / "setups").glob("*.toml"), key=naturally)
    return {path.stem: parse(Setup, read_file(path)) for path in paths}


def find_setup(id_or_path: str) -> Setup:
    if shipped := setups().get(as_id(id_or_path).replace("_", "-")):
        return shipped
    path = Path(id_or_path)
    if path.suffix or len(path.parts) > 1 or (len(id_or_path) < 200 and path.exists()):
        return parse(Setup, read_file(path))
    raise UnplayableError(f"no setup or file has that name{did_you_mean(id_or_path, setups())}")

import re
from pathlib import Path

import games
import mafiasite
import rules_engine

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+\d*,?\d*\}+)\+")


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2 matches those wrongly, and would lose votes. `(?>(?:...)*)` is safe."""
    folders = [Path(package.__file__).parent for package in (games, mafiasite, rules_engine)]
    sources = {path: path.read_text() for folder in folders for path in folder.rglob("*.py")}
    assert POSSESSIVE_GROUP.search(r"(?:a|b){{0,200}}+")
    assert [path.name for path, text in sources.items() if POSSESSIVE_GROUP.search(text)] == []

"""A setup as a file that reads back the same."""

import json
from typing import Any

import tomli_w

from rules_engine.rules.setup import Setup


def setup_as_toml(setup: Setup) -> str:
    return _kept(tomli_w.dumps(_table(setup)))


def setup_as_json(setup: Setup) -> str:
    return _kept(json.dumps(_table(setup), indent=2, ensure_ascii=False)) + "\n"


def _kept(text: str) -> str:
    """The reader takes a bare no-break space for one that pasting added."""
    return text.replace("\N{NO-BREAK SPACE}", r"\u00a0")


def _table(setup: Setup) -> dict[str, Any]:
    # TOML has no null. The version is always written, so that a later release knows the file's.
    given = setup.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude_none=True)
    if setup.fill:
        # As people write it. Reordered, it deals the same or is refused.
        given["fill"] = setup.fill
    return {"format": setup.format} | given

"""The site logs commands and never reads them back. Tests do, to show that the log is whole."""

from typing import get_args

from pydantic import TypeAdapter

from rules_engine.game.commands import Command

_ADAPTERS = {kind.__name__: TypeAdapter(kind) for kind in get_args(Command)}


def load_command(saved):
    return _ADAPTERS[saved["type"]].validate_python(saved)

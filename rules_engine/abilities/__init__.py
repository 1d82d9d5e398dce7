"""Every ability, by id. A module in this folder that defines one is found by itself."""

import importlib
import pkgutil

from rules_engine.abilities.base import ABILITIES, Ability, Investigation
from rules_engine.abilities.gang_kill import GANG_KILL
from rules_engine.abilities.sleep import SLEEP

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

__all__ = ["ABILITIES", "GANG_KILL", "SLEEP", "Ability", "Investigation"]

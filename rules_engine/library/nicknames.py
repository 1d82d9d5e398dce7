"""What forum hosts call roles for short."""

import re

# Those that mean the ruleset's own plain role when they stand alone, with its side.
PLAIN = {"goon": "mafia", "townie": "town", "vanilla": "town"}

_NICKNAMES = {
    "vt": "townie",
    "vanilla_townie": "townie",
    "villager": "townie",
    "doc": "doctor",
    "vig": "vigilante",
    "dayvig": "day_vigilante",
    "joat": "jack_of_all_trades",
    "sk": "serial_killer",
    "rolecop": "role_cop",
    "role_blocker": "roleblocker",
    "jail_keeper": "jailkeeper",
    "busdriver": "bus_driver",
    "neighbour": "neighbor",
    "neighbouriser": "neighborizer",
    "neighbourizer": "neighborizer",
    "deputy": "backup_cop",
    "nurse": "backup_doctor",
}
_LAST = re.compile(f"(?:^|(?<=_))({'|'.join(_NICKNAMES)})$")
_NIGHT = re.compile(r"(?:^|(?<=_))n(\d+)(?=_)")


def in_full(words: str) -> str:
    """A role's words, joined as an id, with its nickname and any "N2" written out."""
    return _NIGHT.sub(r"night_\1", _LAST.sub(lambda found: _NICKNAMES[found[1]], words))

"""Whom a typed name means at one table."""

from games.table import Table
from rules_engine.names import Match, resolve_vote


class Targets:
    """Keeps each reading, so that what was read ahead costs nothing under the game's lock."""

    def __init__(self, table: Table) -> None:
        self._living = [player.name for player in table.players if player.alive]
        self._aliases = {name: player.name for name, player in table.earlier_names.items()}
        self._out_of_play = [player.name for player in table.players if not player.alive]
        hosts = (host.user.username for host in table.hosts)
        self._out_of_play += [n for n in hosts if n not in self._living and n not in self._aliases]
        self._read: dict[str, Match] = {}

    def match(self, typed: str) -> Match:
        if typed not in self._read:
            self._read[typed] = resolve_vote(typed, self._living, self._aliases, self._out_of_play)
        return self._read[typed]

    def is_a_name(self, bold: str) -> bool:
        match = self.match(bold)
        return match.exact or (match.kind != "unknown" and len(bold.split()) <= 2)

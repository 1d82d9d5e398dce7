"""Whom a typed name means to one voter.

The players' own names come first, so neither a nickname nor an old answer can move a vote from
the person whom it names.
"""

from dataclasses import dataclass

from games import markup
from games.models import Player
from games.table import Table
from rules_engine.names import Match, is_plainly_a_name, name_in, resolve_vote, same_name

_ONESELF = ("me", "myself", "self")


@dataclass(frozen=True, slots=True)
class Reading:
    match: Match
    # The name under which the voter's answer is worth remembering, if they must be asked.
    name: str = ""
    # What they should know when they are asked, and whom to offer first.
    hint: str = ""
    likely: tuple[str, ...] = ()


class Targets:
    """Keeps each reading, so that what was read ahead costs nothing under the game's lock."""

    def __init__(self, table: Table, voter: Player | None) -> None:
        self._voter = voter
        self._living = [player.name for player in table.players if player.alive]
        self._aliases = {name: player.name for name, player in table.other_names.items()}
        self._renamed = {name: player.name for name, player in table.renamed.items()}
        self._out_of_play = [player.name for player in table.players if not player.alive]
        hosts = (host.user.username for host in table.hosts)
        playing = {*self._living, *self._aliases, *self._renamed}
        self._out_of_play += [name for name in hosts if name not in playing]
        self._answers = {n: table.players[seat] for n, seat in voter.vote_answers} if voter else {}
        self._nicknames = {n: (p, by_host) for p in table.players for n, by_host in p.nicknames}
        self._readings: dict[str, Reading] = {}

    def match(self, typed: str) -> Match:
        return self.read(typed).match

    def read(self, typed: str) -> Reading:
        if typed not in self._readings:
            self._readings[typed] = self._with_new_names(typed, self._read(typed))
        return self._readings[typed]

    def is_a_name(self, bold: str) -> bool:
        reading = self.read(bold)
        is_known = reading.match.kind != "unknown" or bool(reading.hint)
        return reading.match.exact or (is_known and len(bold.split()) <= 2)

    def last_real(self, doubts: tuple[markup.Doubt, ...]) -> markup.Doubt | None:
        """The last that is more than talk."""
        names = [*self._living, *self._aliases, *self._renamed, *self._answers, *self._nicknames]
        real = (d for d in reversed(doubts) if not d.if_a_name or is_plainly_a_name(d.text, names))
        return next(real, None)

    def _read(self, typed: str) -> Reading:
        match = resolve_vote(typed, self._living, self._aliases, self._out_of_play)
        if match.kind in ("player", "nobody") or (match.kind == "unknown" and match.out_of_play):
            return Reading(match)
        if self._voter and typed.casefold() in _ONESELF:
            return Reading(Match("player", self._voter.name))
        name = name_in(typed)
        meant = self._answer_for(name)
        if meant and meant.alive and (match.kind == "unknown" or meant.name in match.candidates):
            return Reading(Match("player", meant.name))
        if meant and not meant.alive:
            return Reading(match, name, f"You meant {meant.name} by it before, who is now dead.")
        if match.kind == "unknown" and (by_nickname := self._by_nickname(typed, name)):
            return by_nickname
        return Reading(match, name)

    def _with_new_names(self, typed: str, usual: Reading) -> Reading:
        """Staff may be playing, so a name that they give takes no vote from another unasked."""
        if not self._renamed or usual.match.kind == "nobody":
            return usual
        old, new = (
            resolve_vote(typed, self._living, aliases, self._out_of_play)
            for aliases in (self._aliases, self._aliases | self._renamed)
        )
        if (new, new.out_of_play) == (old, old.out_of_play):
            return usual
        name = name_in(typed)
        fitting = {new.name, *new.candidates}
        rivals = {usual.match.name, *usual.match.candidates, *usual.likely} - fitting - {None}
        either = tuple(seat for seat in self._living if seat in fitting | rivals)
        if (meant := self._answer_for(name)) and meant.name in either:
            return Reading(Match("player", meant.name))
        if either and (rivals or usual.hint or usual.match.out_of_play):
            return Reading(Match("ambiguous", candidates=either), name, usual.hint)
        return Reading(new, name)

    def _answer_for(self, name: str) -> Player | None:
        return next((p for said, p in self._answers.items() if same_name(said, name)), None)

    def _by_nickname(self, typed: str, name: str) -> Reading | None:
        nickname = resolve_vote(typed, self._nicknames).name
        if nickname is None:
            return None
        player, by_host = self._nicknames[nickname]
        if not player.alive:
            return Reading(Match("unknown"), hint=f"“{nickname}” is {player.name}, who is dead.")
        # A player could pick for themselves what the table calls someone else.
        if by_host and same_name(nickname, name):
            return Reading(Match("player", player.name))
        hint = f"{player.name} goes by “{nickname}”."
        return Reading(Match("unknown"), name, hint, (player.name,))

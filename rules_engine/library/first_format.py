"""Role names as setup format 1 read them, so that a stored setup goes on dealing the same game.

A name was then some modifiers and a side, followed by one role. Today's reader takes a few such
names otherwise: a "Serial Killer Cop" also kills, and "Alien" is a role and no longer a side.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from rules_engine.library.composing import known_as, meant, moved
from rules_engine.library.files import as_id
from rules_engine.library.joining import NO_POWER
from rules_engine.library.modifiers import Applied, take_modifier
from rules_engine.library.modifying import modified
from rules_engine.library.name_reader import NameReader, index
from rules_engine.library.own_sides import LATER_SIDES
from rules_engine.library.terms import Found
from rules_engine.rules.additions import MAX_ROLE_NAME, OwnSide
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.passives import COUNTED
from rules_engine.rules.wins import BYSTANDERS

# What format 1 had. These never change.
_ROLES = frozenset(
    "arsonist babysitter bus_driver commuter cop cult_leader day_vigilante desperado empowerer"  # noqa: SIM905
    " encryptor follower framer free_text friendly_neighbor fruit_vendor full_cop godfather"
    " gunsmith healer hider inventor jack_of_all_trades janitor jester mason messenger miller"
    " neapolitan neighbor neighborizer poisoner redirector reporter rolestopper serial_killer"
    " survivor traitor universal_backup vanilla_cop watcher".split()
)
_MODIFIERS = frozenset(
    "ascetic backup bulletproof compulsive disloyal even_night flipless hated hidden_votes"  # noqa: SIM905
    " indecisive loved loyal macho night ninja non_consecutive novice odd_night self_targeting"
    " shots strongman treestump vengeful votes weak".split()
)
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
_NICKNAME = re.compile(f"(?<![^_])({'|'.join(_NICKNAMES)})$")


def came_later(words: str) -> bool:
    """Whether these name a role that the library has gained since."""
    return words in index(None) and index(None)[words] not in _ROLES


class FirstNameReader(NameReader):
    """Any name that the setup does not hold, or that format 1 refused, is read as it is today."""

    _held: frozenset[str] = frozenset()

    def hold(self, names: Iterable[str], own: dict[str, OwnSide]) -> None:
        """These are the setup's names, and its own sides."""
        for id_, side in own.items():
            if (words := as_id(side.name)) in LATER_SIDES and words not in own:
                self.side_words[words] = id_
        self._first_sides = {
            words: id_
            for words, id_ in self.side_words.items()
            if id_ in own or id_ not in LATER_SIDES
        }
        held = {as_id(name) for name in names if len(name) <= MAX_ROLE_NAME}
        held |= {f"{id_}_recruit" for id_ in own}
        self._held = frozenset(held | {found[0] for found in map(self._first, held) if found})

    def read(self, typed: str) -> Found:
        words = as_id(typed)
        return (words in self._held and self._first(words)) or super().read(typed)

    def _first(self, words: str) -> Found | None:
        in_full = _NICKNAME.sub(lambda found: _NICKNAMES[found[1]], words)
        for spelt in (words, re.sub(r"(?<![^_])n(\d+)(?=_)", r"night_\1", in_full)):
            with suppress(UnplayableError):
                if found := self._as_spelt(spelt):
                    return found
        return None

    def _first_whole(self, words: str) -> Found | None:
        return self._own_role(words) or (
            self._from(self._base, words) if came_later(words) else self._shipped(words)
        )

    def _as_spelt(self, words: str) -> Found | None:
        if found := self._first_whole(words):
            return found
        parts: list[Applied | str] = []
        while words:
            if not (taken := self._part(words, parts)):
                return None
            parts, words = [*parts, taken[0]], taken[1]
            if core := self._first_whole(words) or self.staple(words):
                return self._added_up(parts, words, core)
        is_modified = any(isinstance(part, Applied) for part in parts)
        return self._added_up(parts, "", ("", NO_POWER)) if is_modified else None

    def _part(self, words: str, parts: list[Applied | str]) -> tuple[Applied | str, str] | None:
        if (taken := take_modifier(words)) and taken[0].modifier.id in _MODIFIERS:
            return taken
        begun = [word for word in self._first_sides if f"{words}_".startswith(f"{word}_")]
        if not begun or any(isinstance(part, str) for part in parts):
            return None
        word = max(begun, key=len)
        return self._first_sides[word], words[len(word) + 1 :]

    def _added_up(self, parts: list[Applied | str], words: str, core: Found) -> Found | None:
        (core_id, role), sides = core, self._sides
        side = next((part for part in parts if isinstance(part, str)), None)
        if core_id and parts == [role.side]:
            return core
        if side and side != role.side == core_id and sides[role.side].win in BYSTANDERS:
            return None
        stack = [part for part in parts if isinstance(part, Applied)]
        stack = list(meant(stack)) if role.powers else _counted(stack)
        name = role.name.removeprefix(f"{sides[role.side].name} ") if side else role.name
        titles = [sides[part].name if isinstance(part, str) else str(part) for part in parts]
        changes = {
            "name": " ".join([*titles, name]).strip(),
            "known_as": known_as(core_id, role, stack),
        }
        role = modified(moved(role, side or role.side, sides), stack).model_copy(update=changes)
        id_ = "_".join(filter(None, [*(as_id(str(part)) for part in parts), words]))
        return self._from(self._base, id_) or (id_, role)


def _counted(stack: list[Applied]) -> list[Applied]:
    """The shots of a "1-Shot Ascetic Bulletproof" were the vest's alone."""
    shots = [a for a in stack if a.modifier.id == "shots"]
    traits = [a for a in stack if a.modifier.id in COUNTED and a.number is None]
    if len(shots) != 1 or len(traits) != 1:
        return stack
    return [
        Applied(a.modifier, shots[0].number) if a in traits else a for a in stack if a not in shots
    ]

"""One thing that a host does to one seat. It is a command, and a state keeps those that wait."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

RulingKind = Literal[
    "kill",
    "attack",
    "protect",
    "spare",
    "block",
    "eliminate",
    "move",
    "tell",
    "rewrite",
    "withhold",
    "flip",
    "mute",
    "weigh",
    "give",
    "take",
    "shots",
    "give_item",
    "take_item",
]

# The fields that each kind reads, besides the seat.
RULING_FIELDS: dict[RulingKind, tuple[str, ...]] = {
    "move": ("side",),
    "tell": ("text",),
    "rewrite": ("ability", "text", "finding"),
    "withhold": ("ability",),
    "flip": ("flip",),
    "weigh": ("amount", "shown"),
    "give": ("ability", "amount"),
    "take": ("ability",),
    "shots": ("ability", "amount"),
    "give_item": ("item",),
    "take_item": ("item", "to"),
}

# Of each pair, the later ruling on a seat replaces the earlier.
_OPPOSITES: dict[RulingKind, RulingKind] = {
    "eliminate": "spare",
    "withhold": "rewrite",
    "take": "give",
}


@dataclass(frozen=True, slots=True)
class Ruling:
    kind: RulingKind
    seat: int
    _: KW_ONLY
    side: str = ""
    ability: str = ""
    text: str = ""
    # One of the ability's own findings, in place of a text.
    finding: str = ""
    # A role, "mafia" or "not_mafia". Empty for a death that shows nothing.
    flip: str = ""
    # A vote's weight, the shots of a power that is given, or the shots to add or take away.
    amount: int | None = None
    # Whether everyone is told of a vote's weight.
    shown: bool = False
    # One of the rules' named items, and who gets one that is taken, if anyone does.
    item: str = ""
    to: int | None = None
    # It does not wait for dawn, where its kind allows that.
    at_once: bool = False

    def tidied(self) -> "Ruling":
        """Without what its kind does not read, so that the same ruling is always equal."""
        fields = {name: getattr(self, name) for name in RULING_FIELDS.get(self.kind, ())}
        if "text" in fields:
            fields["text"] = "" if fields.get("finding") else self.text.strip()
        return Ruling(self.kind, self.seat, at_once=self.at_once, **fields)

    def replaces(self, earlier: "Ruling") -> bool:
        """A seat can be told many things in a night, but has only one ruling of any other kind."""
        return self.kind != "tell" and self._subject == earlier._subject

    @property
    def _subject(self) -> tuple[str, int, str]:
        return _OPPOSITES.get(self.kind, self.kind), self.seat, self.ability or self.item

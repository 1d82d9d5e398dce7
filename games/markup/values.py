"""What a parse returns or raises."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["vote", "unvote", "claim", "nominate"]
Style = Literal["plain", "buried", "prose", "bare"]


class MarkupError(ValueError):
    """A post is over a limit. The message is a sentence for the poster."""


@dataclass(frozen=True)
class Command:
    kind: Kind
    text: str = ""  # The target or role as typed; always empty for an unvote.
    # "buried" in a sentence, "prose" in bold with no slash or colon, or a "bare" bold name: any of
    # these may be talk rather than a vote.
    style: Style = field(default="plain", compare=False)


@dataclass(frozen=True)
class Doubt:
    """What looks like a ballot, but counts only if its writer says so."""

    kind: Kind
    text: str = ""
    # Why it does not count as it stands.
    why: str = field(default="", compare=False)
    # It is mere talk unless `text` is someone's name.
    if_a_name: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class QuoteRef:
    room: str | None
    number: int | None
    author: str


@dataclass(frozen=True)
class Parsed:
    html: str
    commands: tuple[Command, ...] = ()
    notes: tuple[str, ...] = ()
    has_text: bool = True
    mentions: tuple[str, ...] = ()
    quotes: tuple[QuoteRef, ...] = ()
    # Those that follow the last ballot which counts.
    doubts: tuple[Doubt, ...] = ()
    # The lines that begin with /roll or /pick.
    rolls: tuple[str, ...] = ()
    # What follows /shoot, on each line that begins with it.
    shots: tuple[str, ...] = ()

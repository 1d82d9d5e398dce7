"""What a parse returns or raises."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["vote", "unvote", "claim", "nominate"]


class MarkupError(ValueError):
    """A post is over a limit. The message is a sentence for the poster."""


@dataclass(frozen=True)
class Command:
    kind: Kind
    text: str = ""  # The target or role as typed; always empty for an unvote.
    # In the middle of a sentence, where it may only be talk about a vote.
    buried: bool = field(default=False, compare=False)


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

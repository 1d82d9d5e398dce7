"""The roles, sides and chats that a setup or a script defines for itself."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from rules_engine.rules.base import Data
from rules_engine.rules.roles import ChatHours, Reading
from rules_engine.rules.wins import Win

MAX_ROLE_NAME = 200


def is_text(text: str) -> str:
    # PostgreSQL cannot store some of these, and a terminal would obey others.
    if any(unicodedata.category(char) in ("Cc", "Cs") and char not in "\r\n\t" for char in text):
        raise ValueError("it holds a control character; retype it")
    return text.strip()


Name = Annotated[str, Field(max_length=60), AfterValidator(is_text)]
Prose = Annotated[str, Field(max_length=2000), AfterValidator(is_text)]
Words = Annotated[tuple[str, ...], Field(max_length=20)]


class OwnRole(Data):
    name: Name = Field("", description="Shown on the card and at the flip.")
    based_on: str = Field("", description="The role to start from; a plain one if left out.")
    side: str = Field("", description="Replaces the side of the role that it is based on.")
    abilities: Words = Field((), description='Each may have modifiers, as in "1-shot heal".')
    modifiers: Words = Field((), description='Such as "odd-night", "2-shot" or "macho".')
    chats: Words = Field((), description="The chats that it begins in.")
    reads_as: Reading | None = Field(None, description="What a cop learns, if not the truth.")
    one_action: bool = Field(False, description="It uses only one of its abilities in a night.")
    text: Prose = Field("", description="Rules for the card, which the host applies by hand.")
    flavour: Prose = Field("", description="Story for the card, with no effect on play.")


class OwnSide(Data):
    """A new side, or changes to one that exists. What is left out stays as it was."""

    name: Name = ""
    win: Win | None = Field(None, description="How it wins. A new side is a gang by default.")
    kills: bool | None = Field(None, description="Whether a gang shares a kill each night.")
    concedes_at: Annotated[int, Field(ge=0, le=100)] | None = Field(
        None, description="A gang has lost once it is down to this many members."
    )


class OwnChat(Data):
    """A new chat, or changes to one of the library's."""

    name: Name = ""
    open: ChatHours | None = Field(None, description="By default, as for the mafia's chat.")
    confirmed: bool | None = Field(None, description="Its members are told each other's side.")


class Additions(Data):
    custom_roles: Annotated[dict[str, OwnRole], Field(max_length=100)] = Field(default_factory=dict)
    sides: Annotated[dict[str, OwnSide], Field(max_length=20)] = Field(default_factory=dict)
    chats: Annotated[dict[str, OwnChat], Field(max_length=20)] = Field(default_factory=dict)

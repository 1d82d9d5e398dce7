"""The roles, powers, items, sides and chats that a setup or a script defines for itself."""

import unicodedata
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules_engine.rules.base import Data
from rules_engine.rules.roles import ChatHours, Kind, Reading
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
    shown_as: str = Field("", description="The role whose card its player is given instead.")
    flips_as: str = Field("", description="The role that its death shows instead.")
    one_action: bool = Field(False, description="It uses only one of its abilities in a night.")
    text: Prose = Field("", description="Rules for the card, which the host applies by hand.")
    fact: Prose = Field("", description="What its player, and nobody else, is told at the start.")
    flavour: Prose = Field("", description="Story for the card, with no effect on play.")
    goal: Prose = Field("", description="How it wins, in place of its side's goal. You judge it.")
    items: Words = Field((), description="The items that it begins with.")


class OwnPower(Data):
    """A power that the host rules. A role or an item names it as it would any ability."""

    name: Name = Field(default="", description="What its form and its button say.")
    text: Prose = Field(default="", description="What the card says that it does.")
    time: Literal["night", "day", "any"] = Field(
        default="night", description="When it can be used."
    )
    targets: Annotated[int, Field(ge=0, le=3)] = Field(
        default=1, description="How many players it names."
    )
    asks: Name = Field(
        default="", description="The label of a text, or a choice, that an order carries."
    )
    choices: Annotated[tuple[Name, ...], Field(max_length=20)] = Field(
        default=(), description="What the player picks from, in place of writing a text."
    )
    visits: bool = Field(
        default=True, description="Whether it can be tracked, watched and redirected."
    )
    kind: Kind | None = Field(
        default=None, description="What kind of action it looks like to others."
    )
    like: str = Field(
        default="", description="An ability of the library, whose card and form it has."
    )
    notes: Prose = Field(default="", description="For the host alone, shown beside each order.")


class OwnItem(Data):
    name: Name = ""
    text: Prose = Field(default="", description="What its holder reads on their card.")
    power: Name = Field(default="", description='An ability that it gives, as in "1-shot heal".')
    passable: bool = Field(default=True, description="Whether its holder can pass it on.")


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
    powers: Annotated[dict[str, OwnPower], Field(max_length=100)] = Field(default_factory=dict)
    items: Annotated[dict[str, OwnItem], Field(max_length=100)] = Field(default_factory=dict)

"""A role is a side, powers and traits."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules_engine.rules.base import Data
from rules_engine.rules.house_rules import HouseRules

Reading = Literal["mafia", "not_mafia"]


class Side(Data):
    name: str
    # A gang's members know each other and share a kill. A neutral wins only by its own trait.
    kind: Literal["town", "gang", "neutral"]
    # A neutral whom the town must remove, and who wins by outlasting nearly everyone.
    killer: bool = False
    # The gang without which this one is not dealt.
    rival_of: str | None = None


class Power(Data):
    """An ability as one role holds it."""

    ability: str
    shots: Annotated[int, Field(ge=1)] | None = None
    self_target: bool = False
    head_start: bool = False


class Variant(Data):
    """What a role becomes when one house rule has one value."""

    option: str
    value: bool | str
    changes: dict[str, Any]


class Role(Data):
    name: str
    side: str
    powers: tuple[Power, ...] = ()

    # What others can learn. Left unset, a gang's members read as mafia and nobody else does.
    inspects_as: Reading | None = None
    vanilla: bool = False

    # Traits
    ally: bool = False
    leader: bool = False
    succeeds: str | None = None
    attacked_becomes: str | None = None
    wins_if_eliminated: bool = False
    immune: bool = False
    # Uses only one of its powers in a night.
    one_action: bool = False
    votes_in_rounds: bool = True
    # Stands in for a mafia card that was left unseen, and hunts the doctor.
    addict: bool = False

    variants: tuple[Variant, ...] = ()

    # How many a line-up may hold, if it holds any. Empty: the role is never dealt.
    counts: tuple[int, ...] | None = None

    def power(self, ability: str) -> Power | None:
        for power in self.powers:
            if power.ability == ability:
                return power
        return None

    @property
    def turns_into(self) -> list[str]:
        return list(self._links().values())

    def under(self, house: HouseRules) -> "Role":
        """This role as the house rules shape it."""
        if not self.variants:
            return self
        fields = self.model_dump(exclude={"variants"})
        for variant in self.variants:
            if getattr(house, variant.option) == variant.value:
                fields |= variant.changes
        return Role.model_validate(fields)

    def borrowed(self, source: str) -> "Role":
        """This role in another ruleset, where the roles that it names need their source too."""
        if not source:
            return self
        return self.model_copy(update={key: f"{source}.{to}" for key, to in self._links().items()})

    def _links(self) -> dict[str, str]:
        links = {"succeeds": self.succeeds, "attacked_becomes": self.attacked_becomes}
        return {key: role for key, role in links.items() if role}

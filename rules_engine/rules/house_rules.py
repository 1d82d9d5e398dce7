"""Every rule on which communities disagree. A ruleset is a set of values for these."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules_engine.rules.base import Data
from rules_engine.rules.stages import STAGES, Stage, complete_order

MAX_HOURS = 24 * 30
Hours = Annotated[float, Field(gt=0, le=MAX_HOURS)]
HoursOrZero = Annotated[float, Field(ge=0, le=MAX_HOURS)]


class HouseRules(Data):
    """A default is what a game saved before that rule existed goes on playing by."""

    # The clock
    opening: Literal["day", "night"] = "day"
    day_hours: Hours = 48
    night_hours: Hours = 24
    extra_hours: dict[str, float] = Field(default_factory=dict)
    night_ends: Literal["deadline", "all_in"] = "deadline"
    grace_hours: Hours = 1
    draw_after_days: Annotated[int, Field(ge=1, le=100)] = 5

    # The day
    hammer: bool = True
    hammer_from_day: Annotated[int, Field(ge=1)] = 1
    at_deadline: Literal["plurality", "nobody"] = "plurality"
    tie: Literal["random", "last_dead", "nobody"] = "random"
    tie_extension_hours: HoursOrZero = 24
    tiebreak_hours: Hours = 24
    nobody_wins_ties: bool = False
    self_votes: bool = True
    nobody_votes: bool = True
    lylo_lock: bool = False
    false_bomb: Literal["refused", "disqualifies", "ends_day"] = "refused"

    # The night
    gang_chat: Literal["always", "night", "never"] = "always"
    kill_order: Literal["last", "don", "agreed", "most_votes"] = "last"
    kill_targets: Literal["outsiders", "others", "anyone"] = "outsiders"
    kill_mandatory: bool = False
    kill_carrier: bool = False
    unsent: Literal["none", "random"] = "none"
    night_order: tuple[Stage, ...] = STAGES
    blocks: Literal["chain", "together"] = "chain"
    block_feedback: bool = False
    overdose: bool = False
    repeat_protection: bool = True
    parity_counts_blocked: bool = False

    # Death and the end
    death_order: Literal["seat", "queue"] = "seat"
    flip: Literal["role", "side", "none"] = "role"
    mafia_wins: Literal["parity", "outnumber", "wipeout"] = "parity"
    last_to_die_decides: bool = False

    typed_votes: Literal["any", "slash", "bold"] = "any"
    poll: bool = False
    claims: bool = True
    tally_every: Annotated[int, Field(ge=0, le=1000)] = 25
    open_rooms: bool = False

    def hours(self, kind: str, number: int) -> float:
        """How long one phase lasts, its own extra time included."""
        usual = self.night_hours if kind == "night" else self.day_hours
        return usual + self.extra_hours.get(f"{kind} {number}", 0)

    @field_validator("night_order")
    @classmethod
    def _complete_night_order(cls, named: tuple[Stage, ...]) -> tuple[Stage, ...]:
        return complete_order(named)

    @field_validator("extra_hours")
    @classmethod
    def _name_phases(cls, extra: dict[str, float]) -> dict[str, float]:
        phases: dict[str, float] = {}
        for typed, hours in extra.items():
            found = re.fullmatch(r"\s*(day|night)[\s_-]*0*([1-9]\d{0,2})\s*", typed.lower())
            if not found:
                raise ValueError(f'"{typed}" is not a phase; write one like "day 2"')
            phase = f"{found[1]} {found[2]}"
            if phase in phases:
                raise ValueError(f"{phase} is named twice")
            phases[phase] = hours
        return phases

    @model_validator(mode="after")
    def _every_phase_has_a_length(self) -> Self:
        for phase in self.extra_hours:
            kind, number = phase.split()
            if not 0 < self.hours(kind, int(number)) <= MAX_HOURS:
                raise ValueError(f"{phase} must last more than 0 and at most {MAX_HOURS} hours")
        return self

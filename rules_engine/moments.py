"""The moments at which a variant can change the game. The variants are in `variants/`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, Literal

from rules_engine.game import events
from rules_engine.game.audience import Chat
from rules_engine.game.commands import Repair, VariantCommand
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, State
from rules_engine.game.step import Step
from rules_engine.game.votings import VOTINGS, Voting
from rules_engine.night.scene import Night
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Power, Role
from rules_engine.rules.ruleset import Ruleset

VARIANTS: list["Variant"] = []


def variants(house: HouseRules) -> tuple["Variant", ...]:
    """Those that are switched on."""
    return _among(house.switched_on)


@lru_cache
def _among(names: str) -> tuple["Variant", ...]:
    return tuple(variant for variant in VARIANTS if variant.id in names.split())


def is_one_vote(house: HouseRules) -> bool:
    playing = variants(house)
    return bool(playing) and any(variant.one_vote for variant in playing)


def why_no_rulings(house: HouseRules) -> Refusal | None:
    """Some variants leave no room for rulings, or for steering the game."""
    return next((each.no_rulings for each in variants(house) if each.no_rulings), None)


def variant_for(house: HouseRules, command: VariantCommand) -> "Variant | None":
    return next((each for each in variants(house) if isinstance(command, each.commands)), None)


class Variant:
    """Override the moments that matter. What it must remember goes in `state.kept[self.id]`."""

    # The house rule that switches it on.
    id: ClassVar[str]
    # The whole game is its own vote: there is no night, power, private chat or change of seats.
    one_vote: ClassVar[bool] = False
    # The answer to a host who would do more than tell a player something, or end the game.
    no_rulings: ClassVar[Refusal | None] = None
    # The house rules that it switches on with itself, and cannot do without.
    brings_rules: ClassVar[dict[str, bool]] = {}
    # Each house rule that it cannot be played with, and why.
    clashes: ClassVar[dict[str, str]] = {}
    # Night 1 must come before the first vote, and the host cannot skip it.
    needs_first_night: ClassVar[bool] = False
    # A role that it can turn a player into.
    brings_role: ClassVar[str] = ""
    # That role's side, which no other role may be put on.
    brings_side: ClassVar[str] = ""
    # It can play on when the only mafia card is the unseen one.
    needs_no_mafia: ClassVar[bool] = False
    lets_the_dead_post: ClassVar[bool] = False
    # A vote of its own, and that vote's name in `VOTINGS`.
    voting: ClassVar[tuple[str, Voting] | None] = None
    # What a vote for nobody is called, and what a tally says of the weight that it adds.
    nobody: ClassVar[str] = ""
    weight_note: ClassVar[str] = ""
    # Sentences for the rulebook, beyond its house rule's description.
    table_rules: ClassVar[tuple[str, ...]] = ()
    # The heading of a notice about an event of its own.
    headings: ClassVar[dict[type[events.Event], str]] = {}
    # The commands that it alone carries out.
    commands: ClassVar[tuple[type, ...]] = ()

    def __init_subclass__(cls) -> None:
        VARIANTS.append(cls())
        # By name, so that the order of imports decides nothing.
        VARIANTS.sort(key=lambda variant: variant.id)
        VOTINGS.update([cls.voting] if cls.voting else [])

    # Before the game

    def deck_faults(self, rules: Ruleset, deck: Sequence[str]) -> Iterable[str]:
        return ()

    def refuse_unseen(self, rules: Ruleset, role_id: str) -> str:
        """Why an extra hand cannot leave this card over."""
        return ""

    def cautions(self, house: HouseRules) -> Iterable[str]:
        return ()

    def refuse_giving(self, role: Role) -> str:
        """Why a host cannot bring this role into a game. It is asked even when switched off."""
        return ""

    # What happens

    def on_phase(self, step: Step) -> None:
        """A phase has begun."""

    def on_post(self, step: Step, seat: int) -> None:
        """A seat has posted in the thread."""

    def on_vote(self, step: Step) -> None:
        """A vote was cast or moved."""

    def on_deadline(self, step: Step) -> None:
        """The time for its own vote is up."""

    def on_dusk(self, step: Step) -> None:
        """The vote has fallen, and the game goes on."""

    def before_dawn(self, night: Night) -> None:
        """The night is resolved, and nobody has been buried yet."""

    def on_dawn(self, night: Night, victims: list[int]) -> None:
        """The night's victims have flipped."""

    def on_deaths(self, step: Step, dead: list[int]) -> None:
        """After the flips, by day or by night."""

    def on_repair(self, step: Step, seat: int) -> None:
        """The host has modkilled or revived the seat."""

    def on_undo(self, step: Step, undone: State) -> None:
        """An earlier phase has been reopened."""

    def obey(self, step: Step, command: VariantCommand) -> None:
        """One of its own `commands`, which it has not refused."""

    # What the rules ask

    def refuse(self, state: State, command: VariantCommand) -> Refusal | None:
        return None

    def opens_the_day(self, state: State) -> bool:
        """Whether its own vote comes first today."""
        return False

    def extra_weights(self, state: State) -> dict[int, int]:
        """What it adds, in public, to the votes of living seats."""
        return {}

    def extra_votes(self, state: State) -> dict[int, int | None]:
        """Seats with a public vote outside the ballot, and whom each has named, if anyone yet."""
        return {}

    def dead_may_vote(self, state: State, seat: int) -> bool:
        return False

    def dead_may_post(self, state: State, seat: int) -> bool:
        return False

    def dead_may_yet_act(self, state: State, seat: int) -> bool:
        return False

    def shape_power(self, state: State, power: Power) -> Power:
        """The power as it can be used now."""
        return power

    def flips_role(self, rules: Ruleset, role_id: str) -> bool:
        """Whether a death shows this role, whatever the rule on flips."""
        return False

    def judge(self, state: State, living: list[int]) -> Ending | Literal["play on"] | None:
        """While a gang lives. None leaves it to the usual count."""
        return None

    def refuse_repair(self, state: State, repair: Repair) -> Refusal | None:
        return None

    # What players read

    def statuses(self, state: State) -> dict[int, str]:
        return {}

    def chats(self, state: State) -> Iterable[Chat]:
        return ()

    def goal(self, rules: Ruleset, role_id: str) -> str:
        """In place of the card's usual one."""
        return ""

    def power_line(self, ability: str) -> str:
        """What a card adds about one ability."""
        return ""

    def card_lines(self, rules: Ruleset, role_id: str) -> Iterable[str]:
        return ()

    def day_rules(self, house: HouseRules) -> Iterable[str]:
        """Sentences for the rulebook's part on the day."""
        return ()

    def rulebook(self, house: HouseRules) -> tuple[str, list[str]]:
        """A heading and all the rules of play, if it is `one_vote`."""
        raise NotImplementedError

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        """The sentence for an event of its own."""
        return ""

"""What an ability can say about itself, and the moments at which it can act."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Finding, Order, Result, State
from rules_engine.game.turn import Death, Turn
from rules_engine.night.scene import Night
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.stages import Stage

Kind = Literal["killing", "protective", "investigative"]
# A "night" order waits for dawn. The others act at once, and cannot be taken back.
# No role holds a "house" ability: a house rule grants it.
Timing = Literal["night", "first_night", "day", "house"]
BLOCKED = "blocked"

ABILITIES: dict[str, "Ability"] = {}


@dataclass(frozen=True, slots=True)
class Effect:
    """What follows from an ability that acts at once."""

    deaths: Sequence[Death] = ()
    ends_day: bool = False


class Ability:
    id: ClassVar[str]
    label: ClassVar[str]
    # Completes "Ann ... Bob" in the story of a night.
    verb: ClassVar[str]
    timing: ClassVar[Timing] = "night"
    stage: ClassVar[Stage] = "inspect"
    rank: ClassVar[int] = 0
    kind: ClassVar[Kind | None] = None
    picks: ClassVar[int] = 1
    protects: ClassVar[bool] = False
    acts_first: ClassVar[bool] = False
    # Usable from Night 1 even when the lesser roles have to wait.
    essential: ClassVar[bool] = False
    # What its finding depends on, which decides when a moderator may call it.
    reads: ClassVar[Literal["roles", "deaths", "visits"]] = "roles"
    # Its order names the player who sends it, and visits nobody.
    on_self: ClassVar[bool] = False
    # A day order that can be changed, and waits to be needed.
    standing: ClassVar[bool] = False
    # How many characters of text its order carries, and what the form calls them.
    text_limit: ClassVar[int] = 0
    text_label: ClassVar[str] = ""
    # Only a gift or a gang gives it.
    lent: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "id" in vars(cls):
            ABILITIES[cls.id] = cls()

    @property
    def for_roles(self) -> bool:
        """Whether a setup can give it to a role."""
        return self.timing != "house" and not self.lent

    def describe(self, power: Power, rules: Ruleset) -> str:
        """The role card's sentence."""
        raise NotImplementedError

    def label_in(self, rules: Ruleset) -> str:
        """The label in one game. The same for every role, so that it gives none away."""
        return self.label

    def verb_in(self, rules: Ruleset) -> str:
        return self.verb

    def warning(self, house: HouseRules) -> str:
        """What to confirm before an act that cannot be taken back. The same for every role."""
        return ""

    def anyone_may_try(self, house: HouseRules) -> bool:
        return False

    def granted(self, state: State, seat: int) -> bool:
        """Whether the house rules offer this to the seat now."""
        return False

    def may_pass(self, state: State) -> bool:
        return self.timing == "night"

    def carriers(self, state: State, seat: int) -> tuple[int, ...]:
        return ()

    def refuse_target(self, state: State, seat: int, power: Power, target: int) -> Refusal | None:
        if target == seat and not power.self_target:
            return Refusal.NO_SELF_TARGET
        if self.protects and not state.house.repeat_protection:
            for use in state.seats[seat].uses:
                last_night = use.phase.number == state.phase.number - 1
                if last_night and use.ability == self.id and target in use.targets:
                    return Refusal.REPEATED_TARGET
        return None

    def on_deal(self, turn: Turn, seat: int, power: Power) -> None:
        """Before the first phase."""

    def on_death(self, turn: Turn, seat: int) -> None:
        """After the holder's flip."""

    def use(self, turn: Turn, order: Order) -> Effect:
        """Act at once."""
        raise NotImplementedError

    def resolve(self, night: Night, orders: list[Order]) -> None:
        """Carry out tonight's unblocked orders, which come in seat order."""
        for order in orders:
            self.act(night, order)

    def act(self, night: Night, order: Order) -> None:
        """Carry out one night order."""

    def fail(self, night: Night, order: Order) -> None:
        """The order was blocked."""

    def at_dawn(self, night: Night, order: Order) -> None:
        """After every stage, whatever became of the order."""


class Investigation(Ability):
    kind = "investigative"

    def look(self, night: Night, order: Order) -> Finding:
        raise NotImplementedError

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        """The result as its owner reads it."""
        raise NotImplementedError

    def result_due(self, night: Night, order: Order) -> bool:
        return True

    def act(self, night: Night, order: Order) -> None:
        if self.result_due(night, order):
            self._tell(night, order, self.look(night, order))

    def fail(self, night: Night, order: Order) -> None:
        told = night.state.house.block_feedback and not night.only_robbed(order.seat)
        if told and self.result_due(night, order):
            self._tell(night, order, BLOCKED)

    def _tell(self, night: Night, order: Order, finding: Finding) -> None:
        night.turn.tell(order.seat, Result(self.id, order.target, night.state.phase, finding))

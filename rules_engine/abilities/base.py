"""What an ability can say about itself, and the moments at which it can act."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import lru_cache
from typing import ClassVar, Literal, Self

from rules_engine.abilities.purposes import Purpose
from rules_engine.game.effects import Effects, Inform
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Finding, Order, Result, State
from rules_engine.game.step import Step
from rules_engine.night.scene import Night
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Kind, Power
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.stages import Stage

# How an action of the block stage changes others, if not by blocking them.
Steering = Literal["hide", "swap", "redirect", "bar", "empower"]
# A "night" order waits for dawn. The others act at once, and cannot be taken back.
# No role holds a "house" ability: a house rule grants it.
Timing = Literal["night", "first_night", "day", "house"]
BLOCKED = "blocked"

# By the word that their ids begin with: what makes the abilities that a setup brings.
MAKERS: dict[str, Callable[[str], "Ability"]] = {}


class _Abilities(dict[str, "Ability"]):
    """The library's. Those of a setup's own powers and items are made from their ids."""

    def __missing__(self, id_: str) -> "Ability":
        return _made(id_)


@lru_cache(maxsize=2048)
def _made(id_: str) -> "Ability":
    return MAKERS[id_.partition("_")[0]](id_)


ABILITIES = _Abilities()


class Ability:
    id: ClassVar[str]
    label: ClassVar[str]
    # Completes "Ann ... Bob" in the story of a night.
    verb: ClassVar[str]
    # The role card's sentence, with the slots of `text.slots`.
    card: ClassVar[str]
    timing: ClassVar[Timing] = "night"
    stage: ClassVar[Stage] = "inspect"
    rank: ClassVar[int] = 0
    kind: ClassVar[Kind | None] = None
    # For bots, where its kind does not say it.
    good_for: ClassVar[Purpose | None] = None
    # What it finds in a plain town player, if any other finding is a hint of guilt.
    blank: ClassVar[Finding | None] = None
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
    # The ability that it gives its target.
    gives: ClassVar[str] = ""
    steers: ClassVar[Steering | None] = None
    # A block that shuts others out from its target too.
    also_bars: ClassVar[bool] = False
    # Has `linger` called on every night, whether or not anyone uses it.
    lingers: ClassVar[bool] = False
    # A house ability that is open only to a seat with no order or vote left to send.
    comes_last: ClassVar[bool] = False
    # At most once in a day.
    daily: ClassVar[bool] = False
    # By day it acts at once, though its timing is "night".
    any_time: ClassVar[bool] = False
    # No night waits for its order, none is ever drawn, and it is no seat's one action.
    optional: ClassVar[bool] = False
    # For two targets: what the form calls each, and the word between them.
    pick_labels: ClassVar[tuple[str, ...]] = ()
    joiner: ClassVar[str] = "and"
    note: ClassVar[str] = ""
    # Sentences for its traces and announcements, about "{seat}" and "{by}".
    reasons: ClassVar[dict[str, str]] = {}

    def __init_subclass__(cls) -> None:
        if "id" in vars(cls):
            ABILITIES[cls.id] = cls()

    def but(self, **traits: object) -> Self:
        """A copy that differs in these."""
        other = copy(self)
        vars(other).update(traits)
        return other

    @property
    def self_contained(self) -> bool:
        """Whether an order is all there is to it, so that it works the same under another id."""
        hooks = ("on_death", "on_elimination")
        waits = any(getattr(type(self), hook) is not getattr(Ability, hook) for hook in hooks)
        return not (waits or self.lingers or self.standing) and self.timing in ("night", "day")

    @property
    def purpose(self) -> Purpose:
        if self.good_for:
            return self.good_for
        if self.kind == "investigative":
            return "learn"
        return "kill" if self.kind == "killing" else "protect" if self.protects else "hinder"

    @property
    def aside(self) -> bool:
        """Whether its order stands beside a seat's action for the night, and is not that action."""
        return self.standing or self.optional

    @property
    def for_roles(self) -> bool:
        """Whether a setup can give it to a role."""
        return self.timing != "house" and not self.lent

    def describe(self, power: Power, rules: Ruleset) -> str:
        """`card`, unless the sentence depends on the rules."""
        return self.card

    def by_post(self, house: HouseRules) -> str:
        """What the card adds about sending the order, where players are not in one room."""
        return ""

    def label_in(self, rules: Ruleset) -> str:
        """The label in one game. The same for every role, so that it gives none away."""
        return self.label

    def verb_in(self, rules: Ruleset) -> str:
        return self.verb

    def asks(self, rules: Ruleset) -> tuple[str, tuple[str, ...]]:
        """What the form calls an order's text, and its choices if it is picked from a list."""
        return self.text_label, ()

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
        if self.on_self:
            return None if target == seat else Refusal.ONLY_SELF
        if target == seat and not power.self_target:
            return Refusal.NO_SELF_TARGET
        if power.roaming and any(
            use.ability == self.id and target in use.targets for use in state.seats[seat].uses
        ):
            return Refusal.ROAMING
        if power.indecisive or (self.protects and not state.house.repeat_protection):
            for use in state.seats[seat].uses:
                last_night = use.phase.number == state.phase.number - 1
                if last_night and use.ability == self.id and target in use.targets:
                    return Refusal.INDECISIVE if power.indecisive else Refusal.REPEATED_TARGET
        return None

    def visited(self, order: Order) -> tuple[int, ...]:
        """Those of its targets whom an order visits. They come first."""
        return () if self.on_self else order.targets

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        """A result of this ability, as its owner reads it."""
        raise NotImplementedError

    def on_deal(self, step: Step, seat: int, power: Power) -> None:
        """Before the first phase."""

    def on_death(self, step: Step, seat: int) -> None:
        """After the holder's flip."""

    def on_elimination(self, step: Step, seat: int) -> Effects:
        """What follows when the holder is voted out."""
        return ()

    def use(self, step: Step, order: Order) -> Effects:
        """Act at once."""
        raise NotImplementedError

    def ends_day(self, state: State, seat: int) -> bool:
        """Whether this seat's use of it ends the day, with nobody voted out."""
        return False

    def resolve(self, night: Night, orders: list[Order]) -> Effects:
        """Carry out tonight's unblocked orders, which come in seat order."""
        for order in orders:
            yield from self.act(night, order)

    def act(self, night: Night, order: Order) -> Effects:
        """Carry out one night order."""
        return ()

    def fail(self, night: Night, order: Order) -> Effects:
        """The order was blocked, or could not reach its target."""
        return ()

    def linger(self, night: Night) -> Effects:
        """After attacks and protection, for what earlier nights have left."""
        return ()

    def at_dawn(self, night: Night, order: Order) -> Effects:
        """After every stage, whatever became of the order."""
        return ()


class Investigation(Ability):
    kind = "investigative"

    def look(self, night: Night, order: Order) -> Finding:
        raise NotImplementedError

    def result_due(self, night: Night, order: Order) -> bool:
        return True

    def act(self, night: Night, order: Order) -> Effects:
        if self.result_due(night, order):
            yield self._tell(night, order, self.look(night, order))

    def fail(self, night: Night, order: Order) -> Effects:
        told = night.state.house.block_feedback and not night.only_robbed(order.seat)
        if told and self.result_due(night, order):
            yield self._tell(night, order, BLOCKED)

    def _tell(self, night: Night, order: Order, finding: Finding) -> Inform:
        # Under the name that was sent, or a result would show that it had been redirected.
        target = night.as_sent(order).target
        return Inform(order.seat, Result(self.id, target, night.state.phase, finding))

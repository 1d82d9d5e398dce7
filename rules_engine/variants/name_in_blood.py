"""A night's victim names a player, as a vote. It keeps each victim with the name, if any yet."""

from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.moments import Variant
from rules_engine.night.scene import Night
from rules_engine.rules.house_rules import HouseRules


def names_in_blood(state: State) -> dict[int, int | None]:
    return dict(state.kept.get(NameInBlood.id, ()))


def _keep(step: Step, names: dict[int, int | None]) -> None:
    step.keep(NameInBlood.id, tuple(names.items()) or None)


class NameInBlood(Variant):
    id = "name_in_blood"
    headings = {events.NamedInBlood: "A name in blood"}

    def on_dawn(self, night: Night, victims: list[int]) -> None:
        _keep(night.step, dict.fromkeys(victims))

    def on_phase(self, step: Step) -> None:
        if not step.state.phase.has_votes:
            _keep(step, {})

    def on_deaths(self, step: Step, dead: list[int]) -> None:
        names = names_in_blood(step.state)
        _keep(step, {victim: None if name in dead else name for victim, name in names.items()})

    def on_repair(self, step: Step, seat: int) -> None:
        _keep(step, {n: name for n, name in names_in_blood(step.state).items() if n != seat})

    def extra_votes(self, state: State) -> dict[int, int | None]:
        return names_in_blood(state)

    def dead_may_yet_act(self, state: State, seat: int) -> bool:
        return seat in names_in_blood(state)

    def tell(self, event: events.Event, names: Sequence[str]) -> str:
        if isinstance(event, events.NamedInBlood):
            return f"{names[event.seat]} left a name in blood: {names[event.target]}."
        return ""


class WriteInBlood(Ability):
    id = "name_in_blood"
    label = "Write a name in blood"
    verb = "named"
    timing = "house"

    def warning(self, house: HouseRules) -> str:
        return "Everyone will see the name. It counts as a vote, and you cannot change it."

    def granted(self, state: State, seat: int) -> bool:
        unwritten = (seat, None) in names_in_blood(state).items()
        return unwritten and state.phase.has_votes and not state.tied

    def use(self, step: Step, order: Order) -> Effects:
        names = names_in_blood(step.state)
        # Moved to the end, since a tally shows the order of casting.
        del names[order.seat]
        _keep(step, names | {order.seat: order.target})
        step.emit(events.NamedInBlood(PUBLIC, order.seat, order.target))
        return ()

"""What the desk's forms can offer as the game stands. For a moderator's eyes only."""

from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from games.access import Viewer
from games.access.rights import may_cut_short
from games.play.clock.night_preview import without_dusk_hold
from rules_engine import (
    Expire,
    Refusal,
    Ruling,
    due_ending,
    events,
    findings,
    givable,
    ruling_kinds,
    step,
    would_wait,
)
from rules_engine.abilities import ABILITIES
from rules_engine.abilities.by_hand import ByHand
from rules_engine.game.commands import HostCommand
from rules_engine.game.rulings import RulingKind
from rules_engine.game.state import NOTE
from rules_engine.host.commands import refuse_host
from rules_engine.library.recasting import further_sides
from rules_engine.offers import shots_left
from rules_engine.phases import next_phase
from rules_engine.rules.setup import Setup
from rules_engine.text.cards import result_text
from rules_engine.text.roles import flip_label
from rules_engine.text.words import counted

Options = list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class HeldPower:
    seat: int
    ability: str
    label: str
    limited: bool


@dataclass(frozen=True, slots=True)
class HeldItem:
    seat: int
    kind: str
    label: str


@dataclass(frozen=True, slots=True)
class ComingResult:
    seat: int
    ability: str
    # Whose result of what, and how it truly reads, if an order for it is in.
    label: str
    truth: str
    findings: tuple[str, ...]


class Choices:
    def __init__(self, viewer: Viewer) -> None:
        self.table, self._state = viewer.table, viewer.secrets
        self.rules = self._state.rules
        self.phase = self._state.phase
        self.next_phase = next_phase(self._state.house, self.phase)
        self.dusk_hours = self._state.dusk_hours
        self.steers = may_cut_short(viewer)
        self.held = viewer.game.result_held
        self.dusk_held = self._state.dusk is not None
        self.last_shot_due = self._state.is_waiting
        self.host_ends_it = self._state.house.endings == "host"
        self.repeats = self._state.skip_next

    @cached_property
    def kinds(self) -> list[RulingKind]:
        return ruling_kinds(self._state)

    def waits(self, kind: RulingKind) -> bool:
        return would_wait(self._state, Ruling(kind, 0))

    def allows(self, command: HostCommand) -> bool:
        return not refuse_host(self._state, command)

    def players(self, *, dead_too: bool = False) -> Options:
        state, found = self._state, []
        for seat, name in enumerate(self.table.names):
            if (alive := state.seats[seat].alive) or dead_too:
                role = flip_label(state.rules, state.identity(seat))
                found.append((str(seat), f"{name} ({role}{'' if alive else ', dead'})"))
        return found

    @cached_property
    def setup(self) -> Setup:
        return Setup.model_validate(self.table.game.setup)

    def sides(self) -> dict[str, Options]:
        groups = {"In this game": self.rules.sides, "New": further_sides(self.rules, self.setup)}
        return {
            title: sorted(((id_, side.name) for id_, side in sides.items()), key=_label)
            for title, sides in groups.items()
            if sides
        }

    def powers_to_give(self) -> Options:
        """Not the bare free-text order, which would be neither queued nor held for."""
        ids = (id_ for id_ in givable(self._state) if id_ != ByHand.id)
        return sorted(((id_, self._name(id_)) for id_ in ids), key=_label)

    def powers_held(self) -> list[HeldPower]:
        state, found = self._state, []
        for seat in state.living:
            held = state.seats[seat]
            gifts = [item.ability for item in held.items if not item.kind]
            for ability in dict.fromkeys([*(power.ability for power in held.powers), *gifts]):
                power = held.power(ability)
                left = shots_left(state, seat, power) if power else None
                shots = "" if left is None else f" ({counted(left, 'shot')} left)"
                label = f"{self.table.names[seat]}: {self._name(ability)}{shots}"
                found.append(HeldPower(seat, ability, label, left is not None))
        return found

    @cached_property
    def item_labels(self) -> dict[str, str]:
        """A false item may have the name of a true one, so each says what it gives."""
        labels = {}
        for id_, kind in self.rules.items.items():
            labels[id_] = kind.name
            if power := kind.power:
                gives = f"{power.ruled.name}, which you rule" if power.ruled else "automatic"
                labels[id_] += f" ({gives})"
        return labels

    @cached_property
    def items_held(self) -> list[HeldItem]:
        found = []
        for number, seat in enumerate(self._state.seats):
            holder = f"{self.table.names[number]}{'' if seat.alive else ' (dead)'}"
            for item in seat.named_items:
                shots = item.power and item.power.shots
                left = f", {counted(shots, 'use')} left" if shots else ""
                label = f"{holder}: {self.item_labels[item.kind]}{left}"
                found.append(HeldItem(number, item.kind, label))
        return found

    def results(self) -> list[ComingResult]:
        """Those that the night would bring, then those of investigators who have yet to order."""
        state, names = self._state, self.table.names
        unedited = tuple(r for r in state.rulings if r.kind not in ("rewrite", "withhold"))
        outcome = step(replace(without_dusk_hold(state), rulings=unedited), Expire())
        truths = {
            (event.seat, event.result.ability): result_text(event.result, names)
            for event in (() if isinstance(outcome, Refusal) else outcome.events)
            if isinstance(event, events.Learned) and event.result.ability != NOTE
        }
        for power in self.powers_held():
            if ABILITIES[power.ability].kind == "investigative":
                truths.setdefault((power.seat, power.ability), "")
        return [
            ComingResult(
                seat, ability, f"{names[seat]}'s {self._name(ability)}", truth, findings(ability)
            )
            for (seat, ability), truth in truths.items()
        ]

    def due_winners(self) -> tuple[int, ...]:
        ending = due_ending(self._state)
        return ending.winners if ending else ()

    def _name(self, ability: str) -> str:
        return ABILITIES[ability].label_in(self._state.rules)


def _label(option: tuple[str, str]) -> str:
    return option[1].casefold()

"""The engine's calls, cut into what the host does on one screen: wake someone, note a choice."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import rules_engine as engine
from games.table_mode.questions import question
from games.table_mode.tabletop import Tabletop
from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.night.calls import GIFT
from rules_engine.offers import Offer

DUSK = "dusk"
# After the last call of a round, whose vote may yet change who holds a role.
ALL_CALLED = "all called"


@dataclass(frozen=True, slots=True)
class Waking:
    key: str
    call: engine.Call
    # "answer" is a second waking, for a finding that had to wait for the last call.
    kind: Literal["meet", "choose", "answer"]
    # Empty when the call is only for show.
    seats: tuple[int, ...]
    offers: tuple[tuple[int, Offer], ...] = ()
    # Several hold the role and must not see each other, so a touch picks out the one to wake.
    by_touch: bool = False
    eyes_shut: bool = False

    @property
    def targets(self) -> list[int]:
        return sorted({target for _, offer in self.offers for target in offer.targets})

    @property
    def opening(self) -> str:
        """Says nothing of how many wake, or of whether anyone does."""
        title = self.call.title
        if self.eyes_shut:
            return f"{title}, keep your eyes shut, and raise a hand when I name your victim."
        wake = f"{title}, open your eyes{' if I touch your shoulder' if self.by_touch else ''}."
        if self.kind != "choose":
            return f"{wake} {'Let me see you.' if self.kind == 'meet' else 'Here is your answer.'}"
        return f"{wake} {question(self.call.ability)}"

    @property
    def closing(self) -> str:
        return f"{self.call.title}, {'lower your hands' if self.eyes_shut else 'close your eyes'}."


def calls(table: Tabletop) -> list[engine.Call]:
    """An order that was sound on an earlier night may not be once another role joins in."""
    state, order = table.state, table.game.call_order
    found = engine.night_calls(state, () if engine.call_order_faults(state, order) else order)
    return [call for call in found if call.ability or _is_worth_meeting(table, call)]


def _is_worth_meeting(table: Tabletop, call: engine.Call) -> bool:
    """On Night 0 a gang wakes together, so none of its roles is woken again alone."""
    owner, _, ability = call.id.partition(":")
    return ability == GANG_KILL or not (
        table.place.dealt_on_phone or table.state.rules.gangs[owner]
    )


def wakings(table: Tabletop) -> list[Waking]:
    first = [waking for call in calls(table) for waking in _split(table.state, call)]
    return first + [
        Waking(f"{w.key}:answer", w.call, "answer", w.seats, by_touch=w.by_touch)
        for w in first
        if w.call.answer_last and not table.state.phase.has_votes
    ]


def current(table: Tabletop) -> Waking | None:
    if ALL_CALLED in table.place.woken:
        return None
    return next((w for w in wakings(table) if w.key not in table.place.woken), None)


def needs_sender(table: Tabletop, waking: Waking) -> bool:
    """A block stops the kill only if it falls on the killer, so that is never left to a default."""
    state = table.state
    return len(waking.offers) > 1 and any(
        ABILITIES[power.ability].stage == "block"
        for seat in state.seats
        for power in (*seat.powers, *state.rules.roles[seat.role].powers)
    )


def is_dusk(table: Tabletop) -> bool:
    return table.state.phase.kind != "day" and DUSK not in table.place.woken


def is_dark(table: Tabletop) -> bool:
    """Whether eyes are shut, or about to be. A round goes on to its vote after its calls."""
    return table.state.phase.kind == "night" or is_dusk(table) or current(table) is not None


def closing(table: Tabletop) -> str:
    """For whoever was woken last. It opens the next screen, where no long list can hide it."""
    over = [waking for waking in wakings(table) if waking.key in table.place.woken]
    return over[-1].closing if over else ""


def _split(state: engine.State, call: engine.Call) -> Iterator[Waking]:
    kind: Literal["meet", "choose"] = "choose" if call.ability else "meet"
    owner, _, ability = call.id.partition(":")
    if ability == GANG_KILL:
        leader_first = sorted(call.offers, key=lambda pair: not state.role(pair[0]).leader)
        blind = state.house.blind_mafia and kind == "choose"
        yield Waking(call.id, call, kind, call.seats, tuple(leader_first), eyes_shut=blind)
        return
    by_touch = call.turns > 1 or owner == GIFT
    for seat in _turns(state, call):
        offers = tuple(p for p in call.offers if p[0] == seat and not _has_acted(state, seat))
        seats = (seat,) if seat in call.seats else ()
        key = call.id if seat == -1 else f"{call.id}:{seat}"
        yield Waking(key, call, kind, seats, offers, by_touch=by_touch)


def _turns(state: engine.State, call: engine.Call) -> list[int]:
    """A seat for each turn, or a negative number where there is none to take it.

    The dead keep their turns and the order is shuffled, so that a holder's own turn tells them
    neither where another sits nor that another has died.
    """
    role = call.id.partition(":")[0]
    holders = (n for n in range(len(state.seats)) if state.card(n) == role)
    dead = [n for n in holders if state.seats[n].flip != state.identity(n)]
    seats = [*dict.fromkeys((*call.seats, *dead)), *range(-1, -1 - call.turns, -1)][: call.turns]
    return sorted(seats, key=lambda n: hashlib.sha256(f"turn {state.seed} {n}".encode()).digest())


def _has_acted(state: engine.State, seat: int) -> bool:
    """A second order would replace the first, whose answer may already have been given."""
    return state.role(seat).one_action and any(
        order.seat == seat and order.targets and order.ability != GANG_KILL
        for order in state.orders
    )

"""What one viewer may know, built up from nothing rather than cut down from the state."""

from dataclasses import dataclass

from rules_engine.ballots import Ballot, Wagon, ballot, hammer_applies, majority, wagons
from rules_engine.chats import Chat, chats, why_silent
from rules_engine.game.audience import Onlooker, Viewer
from rules_engine.game.state import Ending, Order, Phase, State
from rules_engine.night.orders import kill_orders, standing_kill
from rules_engine.offers import Offer, offers
from rules_engine.text.cards import Card, seat_card
from rules_engine.text.roles import flip_label, side_kind


@dataclass(frozen=True, slots=True)
class Options:
    ballot: Ballot | None
    offers: tuple[Offer, ...]


@dataclass(frozen=True, slots=True)
class Label:
    """A role or a side in words, with the kind of side that it shows: town, gang or neither."""

    text: str
    kind: str


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    alive: bool
    # What everyone has been shown: a flip, a reveal, or the role once the game is over.
    shown: Label | None
    # For hosts, and for everyone after the game.
    role: Label | None
    dealt: Label | None


@dataclass(frozen=True, slots=True)
class Tally:
    wagons: tuple[Wagon, ...]
    not_voting: tuple[int, ...]
    majority: int
    hammer: bool
    lylo: bool
    tied: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class View:
    phase: Phase
    ending: Ending | None
    seats: tuple[SeatView, ...]
    tally: Tally | None
    clocks: tuple[str, ...]
    chats: tuple[Chat, ...]
    # Tonight's orders that the viewer may see, and which of the kill orders stand.
    orders: tuple[Order, ...]
    kills: tuple[Order, ...]
    # The rest is for a seat only.
    card: Card | None = None
    options: Options | None = None
    why_silent: str | None = None


def options(state: State, seat: int) -> Options:
    """Everything that a seat can do now."""
    return Options(ballot(state, seat), tuple(offers(state, seat)))


def view(state: State, viewer: Viewer) -> View:
    is_host = viewer is Onlooker.HOST
    seat = viewer if isinstance(viewer, int) else None
    gangs = [g for g in state.living_gangs() if is_host or viewer in state.members(g)]
    team_orders = {order for gang in gangs for order in kill_orders(state, gang)}
    return View(
        phase=state.phase,
        ending=state.ending,
        seats=tuple(
            _seat(state, number, informed=is_host or bool(state.ending))
            for number in range(len(state.seats))
        ),
        tally=_tally(state),
        clocks=tuple(sorted(n for n, c in state.clocks.items() if c.audience.includes(viewer))),
        chats=tuple(chat for chat in chats(state) if is_host or viewer in chat.members),
        orders=tuple(o for o in state.orders if is_host or o.seat == seat or o in team_orders),
        kills=tuple(kill for gang in gangs if (kill := standing_kill(state, gang))),
        card=None if seat is None else seat_card(state, seat),
        options=None if seat is None else options(state, seat),
        why_silent=None if seat is None else why_silent(state, seat),
    )


def _seat(state: State, number: int, *, informed: bool) -> SeatView:
    seat, rules = state.seats[number], state.rules

    def label(flip: str) -> Label:
        return Label(flip_label(rules, flip), side_kind(rules, flip))

    shown = None
    # A role may have changed since a prophecy named it, so a flipped role is the later word.
    latest = seat.flip if seat.flip in rules.roles else seat.shown_role or seat.flip
    if public := (seat.role if state.ending else latest):
        shown = label(public)
    elif seat.shown_side:
        side = rules.sides[seat.shown_side]
        shown = Label(f"Confirmed {side.name.lower()}", side.kind)
    if informed:
        return SeatView(number, seat.alive, shown, label(seat.role), label(seat.dealt))
    return SeatView(number, seat.alive, shown, None, None)


def _tally(state: State) -> Tally | None:
    if state.ending or state.phase.kind != "day":
        return None
    voters = {voter for voter, _ in state.votes}
    return Tally(
        wagons=tuple(wagons(state.votes)),
        not_voting=tuple(seat for seat in state.living if seat not in voters),
        majority=majority(state),
        hammer=hammer_applies(state),
        lylo=state.lylo,
        tied=state.tied,
    )

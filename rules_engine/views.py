"""What one viewer may know, built up from nothing rather than cut down from the state."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules_engine.ballots import (
    Ballot,
    Wagon,
    ballot,
    counted_votes,
    hammer_applies,
    is_hidden,
    majority,
    nominal_majority,
    votes_off_ballot,
    wagons,
)
from rules_engine.chats import chats
from rules_engine.day.voters import nominal_voters, voters
from rules_engine.day.weights import Weights, card_weights, shown_weights, true_weights
from rules_engine.game.audience import Chat, Onlooker, Viewer
from rules_engine.game.state import Ending, Lasting, Order, Phase, State
from rules_engine.moments import variants
from rules_engine.night.orders import is_ready, kill_orders, standing_kill
from rules_engine.offers import Offer, offers
from rules_engine.rules.ruleset import Ruleset
from rules_engine.speech import emoji_only, post_note, why_silent
from rules_engine.text.cards import Card, seat_card
from rules_engine.text.roles import flip_label, flipped_role, side_kind
from rules_engine.text.voting import tally_note, voting_title, weight_note
from rules_engine.text.words import counted

_AFFLICTIONS: tuple[Lasting, ...] = ("doused", "poisoned")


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
    # Words such as "mayor" or "muted", as far as the viewer may know them.
    statuses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tally:
    wagons: tuple[Wagon, ...]
    not_voting: tuple[int, ...]
    majority: int
    hammer: bool
    lylo: bool
    tied: tuple[int | None, ...]
    voting: str = "single"
    title: str = "Vote"
    note: str = ""
    # Players see no ballots and no list of who has yet to vote. A host still sees both.
    secret: bool = False
    # The seats whose votes do not count once, as far as the viewer may know.
    weights: Weights = ()
    # For a wagon whose weight is not its number of voters.
    weight_note: str = ""
    # For a last shot. No vote can be cast or moved meanwhile.
    waiting: bool = False
    # Voting has closed, and the result waits for the host.
    held: bool = False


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
    # The card that an extra hand left over: for hosts, and for everyone after the game.
    unseen: Label | None = None
    # For a last shot, by day or by night.
    waiting: bool = False
    # The rest is for a seat only.
    card: Card | None = None
    options: Options | None = None
    why_silent: str | None = None
    emoji_only: bool = False
    post_note: str = ""


def options(state: State, seat: int) -> Options:
    """Everything that a seat can do now."""
    return Options(ballot(state, seat), tuple(offers(state, seat)))


def view(state: State, viewer: Viewer) -> View:
    is_host = viewer is Onlooker.HOST
    seat = viewer if isinstance(viewer, int) else None
    informed = is_host or bool(state.ending)
    shares = not state.house.blind_mafia
    gangs = [g for g in state.living_gangs() if is_host or (shares and viewer in state.members(g))]
    team_orders = {order for gang in gangs for order in kill_orders(state, gang)}
    return View(
        phase=state.phase,
        ending=state.ending,
        seats=seat_views(state, viewer),
        tally=tally(state, is_host=is_host),
        clocks=tuple(sorted(n for n, c in state.clocks.items() if c.audience.includes(viewer))),
        chats=tuple(chat for chat in chats(state) if is_host or viewer in chat.members),
        orders=tuple(o for o in state.orders if is_host or o.seat == seat or o in team_orders),
        kills=tuple(kill for gang in gangs if (kill := standing_kill(state, gang))),
        unseen=_label(state.rules, state.unseen) if informed and state.unseen else None,
        waiting=state.is_waiting,
        card=None if seat is None else seat_card(state, seat),
        options=None if seat is None else options(state, seat),
        why_silent=None if seat is None else why_silent(state, seat),
        emoji_only=seat is not None and emoji_only(state, seat),
        post_note="" if seat is None else post_note(state, seat),
    )


def seat_views(state: State, viewer: Viewer) -> tuple[SeatView, ...]:
    informed = viewer is Onlooker.HOST or bool(state.ending)
    sits_out = isinstance(viewer, int) and state.seats[viewer].sat_out
    shown_to_ghost = state.killers() if sits_out else []
    statuses: dict[int, tuple[str, ...]] = {}
    for number, status in () if state.ending else _statuses(state, viewer):
        statuses[number] = (*statuses.get(number, ()), status)
    return tuple(
        _seat(state, n, statuses.get(n, ()), informed=informed or n in shown_to_ghost)
        for n in range(len(state.seats))
    )


def _label(rules: Ruleset, flip: str) -> Label:
    return Label(flip_label(rules, flip), side_kind(rules, flip))


def _seat(state: State, number: int, statuses: tuple[str, ...], *, informed: bool) -> SeatView:
    seat, rules = state.seats[number], state.rules
    shown = None
    # A role may have changed since a prophecy named it, so a flipped role is the later word.
    latest = seat.flip if flipped_role(rules, seat.flip) else seat.shown_role or seat.flip
    if public := (state.identity(number) if state.ending else latest):
        shown = _label(rules, public)
    elif seat.shown_side:
        side = rules.sides[seat.shown_side]
        shown = Label(f"Confirmed {side.name.lower()}", side.kind)
    role = _label(rules, state.identity(number)) if informed else None
    dealt = _label(rules, seat.dealt) if informed else None
    return SeatView(number, seat.alive, shown, role, dealt, statuses)


def _statuses(state: State, viewer: Viewer) -> Iterator[tuple[int, str]]:
    """Each with its seat, in the order in which a seat lists its own."""
    is_host = viewer is Onlooker.HOST
    for variant in variants(state.house):
        yield from variant.statuses(state).items()
    for number, seat in enumerate(state.seats):
        if not seat.alive and state.is_ghost(number):
            yield number, "ghost"
        if seat.sat_out:
            yield number, "sitting out"
    yield from ((number, "in the arena") for number in state.arena)
    for number, votes in card_weights(state):
        yield number, counted(votes, "vote")
    for number in state.living if is_host else ():
        yield from ((number, kind) for kind in _AFFLICTIONS if state.seats[number].under(kind))
    for number, mark in state.marks:
        if is_host or (viewer == number and mark in ("muted", "strangled")):
            yield number, mark
    known = range(len(state.seats)) if is_host else [viewer] if isinstance(viewer, int) else []
    if state.house.night_ends == "everyone" and state.phase.kind != "day":
        yield from ((number, "ready") for number in known if is_ready(state, number))
    else:
        yield from ((number, "ready") for number in known if number in state.ready)


def tally(state: State, *, is_host: bool) -> Tally | None:
    if state.ending or not state.phase.has_votes:
        return None
    if state.wait and state.wait.then != "play":
        return None
    secret = is_hidden(state)
    hidden = secret and not is_host
    cast = {voter for voter, _ in state.votes}
    expected = [] if hidden else voters(state) if is_host else nominal_voters(state)
    weights = true_weights(state) if is_host else shown_weights(state)
    votes = votes_off_ballot(state) if hidden else counted_votes(state)
    return Tally(
        wagons=tuple(wagons(votes, weights)),
        not_voting=tuple(seat for seat in expected if seat not in cast),
        majority=majority(state) if is_host else nominal_majority(state),
        hammer=hammer_applies(state),
        lylo=state.lylo,
        tied=state.tied,
        voting=state.voting,
        title=voting_title(state),
        note=tally_note(state, hidden=secret),
        secret=secret,
        weights=weights,
        weight_note=weight_note(state, weights),
        waiting=state.is_waiting,
        held=state.dusk is not None,
    )

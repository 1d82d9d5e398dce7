"""What a player can do now, as forms, and the one thing that the game needs from them."""

from dataclasses import dataclass
from datetime import datetime

from games.access import Viewer
from games.core.telling.crowds import is_large
from rules_engine.abilities import ABILITIES, GANG_KILL, SLEEP
from rules_engine.ballots import Ballot
from rules_engine.game.state import Order
from rules_engine.game.votings import VOTINGS
from rules_engine.offers import Offer

Choices = list[tuple[int, str]]


@dataclass(frozen=True, slots=True)
class VoteForm:
    ballot: Ballot
    choices: list[tuple[int | None, str]]
    # Whom the player is voting for; empty if nobody.
    standing: str
    # The nominated and no elimination, where the game has a poll.
    poll: list[tuple[int | None, str]] | None


@dataclass(frozen=True, slots=True)
class ActionForm:
    offer: Offer
    targets: Choices
    # One entry for each target to pick: the seat that the standing order names, if any.
    picked: list[int | None]
    carriers: Choices
    carrier: int | None
    standing: str
    # Teammates' orders that do not stand.
    others: list[str]
    # The team's orders differ, in a game where that means no kill.
    divided: bool
    due_at: datetime | None
    # The standing order's own.
    text: str = ""
    # For sleep: the night no longer waits for this player.
    ready: bool = False

    @property
    def picks(self) -> list[tuple[str, int | None]]:
        """Each box's label, with the seat that is chosen in it."""
        offer = self.offer
        single = "Target" if offer.warning and not offer.clock else offer.label
        if offer.optional:
            single = "To"
        labels = offer.pick_labels or [single, *["And"] * offer.picks][: offer.picks]
        return list(zip(labels, self.picked, strict=True))


@dataclass(frozen=True, slots=True)
class Todo:
    text: str
    urgent: bool = False


def vote_form(viewer: Viewer) -> VoteForm | None:
    view, narrator = viewer.view, viewer.table.narrator
    if viewer.game.result_held or not (view.options and view.options.ballot and view.tally):
        return None
    ballot = view.options.ballot
    choices = [(target, narrator.candidate(target)) for target in ballot.candidates]
    if is_large(viewer.game):
        choices.sort(key=lambda choice: (choice[0] is None, choice[1].casefold()))
    poll = None
    if viewer.table.house.poll and not (ballot.secret or VOTINGS[view.tally.voting].elects):
        poll = [choice for choice in choices if choice[0] in (*viewer.table.nominated, None)]
    return VoteForm(ballot, choices, narrator.everyone(ballot.cast), poll)


def action_forms(viewer: Viewer, deadlines: dict[str, datetime]) -> list[ActionForm]:
    options = None if viewer.game.result_held else viewer.view.options
    return [_action_form(viewer, offer, deadlines) for offer in (options.offers if options else ())]


def _action_form(viewer: Viewer, offer: Offer, deadlines: dict[str, datetime]) -> ActionForm:
    names = viewer.table.names
    standing = _standing(viewer, offer)
    sent = [order for order in viewer.view.orders if order.ability == offer.ability]
    targets = standing.targets if standing else ()
    choices = [(seat, names[seat]) for seat in offer.targets]
    if is_large(viewer.game):
        choices.sort(key=lambda choice: choice[1].casefold())
    return ActionForm(
        offer=offer,
        targets=choices,
        picked=[targets[n] if targets else None for n in range(offer.picks)],
        carriers=[(seat, names[seat]) for seat in offer.carriers],
        carrier=_carrier(standing) if standing else None,
        standing=order_text(viewer, standing) if standing else "",
        others=[order_text(viewer, order) for order in sent if order != standing],
        divided=len(sent) > 1 and not viewer.view.kills,
        due_at=deadlines.get(offer.clock or ""),
        text=standing.text if standing else "",
        ready=offer.ability == SLEEP and viewer.is_ready,
    )


def _standing(viewer: Viewer, offer: Offer) -> Order | None:
    """The team's order where one stands and can be seen, else the player's own."""
    view = viewer.view
    orders = [*view.kills, *(order for order in view.orders if order.seat == viewer.eyes)]
    return next((order for order in orders if order.ability == offer.ability), None)


def _carrier(order: Order) -> int:
    return order.seat if order.carrier is None else order.carrier


def order_text(viewer: Viewer, order: Order) -> str:
    names = viewer.table.names
    text = viewer.table.narrator.everyone(order.targets) or "Pass"
    if ABILITIES[order.ability].optional and not order.targets:
        return "Keep it"
    if order.ability != GANG_KILL:
        return viewer.table.narrator.order(order) if order.targets else text
    if order.targets:
        text += f", carried by {names[_carrier(order)]}"
    return f"{text} (sent by {names[order.seat]})"


def todo(viewer: Viewer) -> Todo | None:
    """For a game that has started."""
    view, game = viewer.view, viewer.game
    if not viewer.player or not view.options:
        return None
    if view.ending and view.ending.kind == "abandoned":
        return Todo("The game was abandoned")
    if view.ending and viewer.player.seat in view.ending.pending:
        return Todo("Wait for the host to judge your goal")
    if view.ending:
        return Todo("You won" if viewer.player.seat in view.ending.winners else "You did not win")
    if game.confirming:
        done = viewer.player.confirmed_by_id == viewer.player.user_id
        return (
            Todo("Wait for the others to confirm")
            if done
            else Todo("Confirm your role", urgent=True)
        )
    if game.paused_at:
        return Todo(f"Wait for the {'staff' if viewer.game.turbo else 'host'} to resume")
    if game.result_held:
        return Todo("Wait for dawn" if view.phase.kind == "night" else "Wait for the result")
    ballot, offers = view.options.ballot, view.options.offers
    if ballot and not ballot.cast:
        return Todo("Break the tie" if ballot.tiebreak else "Vote", urgent=True)
    for offer in offers:
        if offer.clock or (offer.timing == "house" and offer.picks):
            return Todo(offer.label, urgent=True)
    if any(offer.ability == SLEEP for offer in offers) and not viewer.is_ready:
        return Todo("Go to sleep", urgent=True)
    return _orders_due(viewer, offers) or Todo(_nothing_due(viewer, ballot))


def _orders_due(viewer: Viewer, offers: tuple[Offer, ...]) -> Todo | None:
    nightly = [offer for offer in offers if offer.timing == "night" and not offer.optional]
    own = [order for order in viewer.view.orders if not ABILITIES[order.ability].optional]
    unsent = [o for o in nightly if not (_standing(viewer, o) or (o.either_or and own))]
    if unsent:
        return Todo("Send your order", urgent=True)
    return Todo("Your order is in") if nightly else None


def _nothing_due(viewer: Viewer, ballot: Ballot | None) -> str:
    view = viewer.view
    if ballot:
        return f"Voting for {viewer.table.narrator.everyone(ballot.cast)}"
    if viewer.player and not viewer.player.alive:
        return "You are dead"
    if view.waiting:
        return "Wait for the last shot"
    if view.tally:
        return "Wait for the tiebreak" if view.tally.tied else "You have no vote just now"
    return "Sleep until dawn" if view.phase.kind == "night" else "Introduce yourself"

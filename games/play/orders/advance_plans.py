"""A seat's advance orders for the coming night, and what their conditions can be about."""

import hashlib
from dataclasses import dataclass

from games.access import Viewer
from games.core.refusals import own_seat
from games.models import AdvanceOrder, Player
from games.play.thread.claims import standing
from games.table import Table
from rules_engine import rulesets
from rules_engine.abilities import GANG_KILL
from rules_engine.advance.facts import role_key
from rules_engine.advance.plans import Fact, Plan, coming_offers, load_plan
from rules_engine.game.state import Phase
from rules_engine.lengths import coming_night, has_nights
from rules_engine.offers import Offer


@dataclass(frozen=True, slots=True)
class Askable:
    group: str
    fact: Fact
    about: int | str = ""

    @property
    def key(self) -> str:
        return f"{self.fact}:{self.about}"


def may_leave_orders(viewer: Viewer) -> bool:
    """The same for every living player, whatever their role."""
    playing = viewer.game.running and viewer.player is not None and viewer.player.alive
    return playing and viewer.table.house.advance_orders and has_nights(viewer.table.house)


def night_ahead(table: Table) -> Phase:
    return coming_night(table.house, table.state.phase)


def own_offers(viewer: Viewer) -> list[Offer]:
    """What the viewer's seat can order for the coming night."""
    return list(coming_offers(viewer.table.state, own_seat(viewer)))


def is_shared(viewer: Viewer, offer: Offer) -> bool:
    """Whether a teammate could send this order too."""
    return offer.ability == GANG_KILL and len(viewer.table.state.team(own_seat(viewer))) > 1


def is_rivalled(viewer: Viewer, offer: Offer, offers: list[Offer]) -> bool:
    """Whether using it would rule out another of their `offers`."""
    own = [each for each in offers if each.ability != GANG_KILL]
    return viewer.table.state.role(own_seat(viewer)).one_action and offer in own and len(own) > 1


def plans_of(player: Player, night: Phase) -> dict[str, Plan]:
    rows = AdvanceOrder.objects.filter(player=player, night=str(night))
    return {row.ability: load_plan(row.plan) for row in rows}


def earlier_plans(player: Player, night: Phase) -> dict[str, tuple[str, Plan]]:
    """For each ability, the latest other night that had a plan, and that plan."""
    rows = AdvanceOrder.objects.filter(player=player).exclude(night=str(night)).order_by("saved_at")
    return {row.ability: (row.night.capitalize(), load_plan(row.plan)) for row in rows}


def fingerprint(plan: Plan) -> str:
    """So that a button on an old page cannot remove the wrong line."""
    return hashlib.sha256(repr(plan).encode()).hexdigest()[:16]


def standing_claims(table: Table) -> dict[int, str]:
    return dict(standing(table.game).values_list("player__seat", "role"))


def askable(table: Table) -> list[Askable]:
    """Only what this game makes public."""
    state, house = table.state, table.house
    found = [Askable("Life and death", fact) for fact in ("alive", "dead", "eliminated")]
    if house.flip != "none":
        found += [Askable("Flips", "flipped_side", side) for side in ("mafia", "not_mafia")]
    if house.flip == "role":
        found += [Askable("Flips", "flipped_role", name) for name in _role_names(table)]
    if not house.secret_ballots:
        targets: list[int | str] = ["eliminated", *state.living, *["nobody"] * house.nobody_votes]
        found += [Askable("The final votes", "voted", target) for target in targets]
    if house.claims:
        names = [*standing_claims(table).values(), *_role_names(table)]
        distinct = sorted({role_key(name): name for name in names}.values(), key=str.casefold)
        found += [Askable("Claims", "claimed", name) for name in distinct]
    return found


def _role_names(table: Table) -> list[str]:
    """Where the game's own list is secret, those of its whole ruleset."""
    rules = table.state.rules.announced
    if table.game.secret_roles:
        if rules.id not in rulesets():
            return []
        rules = rulesets()[rules.id]
    return sorted({role.name for role in rules.roles.values()})

"""Who has acted and who is behind, as far as one host may know."""

from dataclasses import dataclass

from django.utils import timezone

from games.access import Viewer
from games.core.telling.crowds import few
from games.play.activity.behind import MOST_NAMED, standings_for
from games.play.activity.standings import Standing, today
from games.table import post_minimum
from rules_engine.abilities import GANG_KILL
from rules_engine.night.orders import awaited, is_ready, standing_kill
from rules_engine.offers import night_offers, unsent_offers


@dataclass(frozen=True, slots=True)
class Progress:
    title: str
    done: int
    of: int
    # Words for those who are not done, and who they are.
    lag: str
    waiting: list[str]

    @property
    def who(self) -> str:
        return few(self.waiting)


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    progress: list[Progress]
    # In seat order. Empty at night.
    standings: list[Standing]
    # Whom each seat is voting for.
    votes: dict[int, str]


def player_summary(viewer: Viewer, *, with_standings: bool = True) -> PlayerSummary:
    """For a game that has started."""
    counts_posts = with_standings or post_minimum(viewer.table)
    day = today(viewer.table, timezone.now()) if counts_posts else None
    rows = standings_for(viewer, day) if day else []
    votes = _votes(viewer)
    if viewer.game.confirming:  # Nobody can be behind before the first phase.
        return PlayerSummary([], rows, votes)
    found = [_voting(viewer, len(votes)), _orders(viewer), _posting(viewer, rows)]
    return PlayerSummary([progress for progress in found if progress and progress.of], rows, votes)


def _votes(viewer: Viewer) -> dict[int, str]:
    tally, narrator = viewer.view.tally, viewer.table.narrator
    wagons = tally.wagons if tally else ()
    return {seat: narrator.candidate(wagon.target) for wagon in wagons for seat in wagon.voters}


def _voting(viewer: Viewer, cast: int) -> Progress | None:
    tally = viewer.view.tally
    if tally is None or tally.tied or (tally.secret and not viewer.sees_secrets):
        return None
    waiting = [viewer.table.names[seat] for seat in tally.not_voting]
    return Progress("Votes", cast, cast + len(waiting), "Not yet", waiting)


def _orders(viewer: Viewer) -> Progress | None:
    """A gang's kill is one order, whoever sends it."""
    if not (viewer.sees_secrets and viewer.game.running and viewer.view.phase.has_orders):
        return None
    state = viewer.secrets
    if state.house.night_ends == "everyone":
        seats = awaited(state)
        late = [viewer.table.names[seat] for seat in seats if not is_ready(state, seat)]
        return Progress("Ready", len(seats) - len(late), len(seats), "Not yet", late)
    actors, gangs, waiting = 0, set(), []
    for seat in state.living:
        abilities = {offer.ability for offer in night_offers(state, seat)}
        if GANG_KILL in abilities and (gang := state.gang(seat)):
            gangs.add(gang)
        actors += bool(abilities - {GANG_KILL})
        if any(offer.ability != GANG_KILL for offer in unsent_offers(state, seat)):
            waiting.append(viewer.table.names[seat])
    undecided = [gang for gang in sorted(gangs) if not standing_kill(state, gang)]
    waiting += [f"the {state.rules.sides[gang].name}'s kill" for gang in undecided]
    total = actors + len(gangs)
    return Progress("Orders", total - len(waiting), total, "Not yet", waiting)


def _posting(viewer: Viewer, rows: list[Standing]) -> Progress | None:
    if not post_minimum(viewer.table):
        return None
    owing = [row for row in rows if row.owed]
    behind = [row for row in owing if row.behind]
    names = [row.player.name for row in behind]
    if len(behind) <= MOST_NAMED:
        names = [f"{row.player.name} ({row.counted} of {row.owed})" for row in behind]
    automatic = viewer.table.house.missed_minimum == "replace"
    lag = "Behind, and replaced if they stay short" if automatic else "Behind"
    return Progress("Post minimum met", sum(not row.short for row in owing), len(owing), lag, names)

"""What a viewer may know of a game, in the public shapes. `site` is the origin for links."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain

from django.db.models import QuerySet
from django.urls import reverse

from games.access import Viewer
from games.core.telling.fair_deal import commitment_of
from games.core.telling.flavour import seat_flavour
from games.core.telling.names import unmasked
from games.core.telling.tally import seat_rows
from games.models import Game, Phase, Post, Reaction, Vote
from games.pages.frame.context import visible_deadlines
from games.play.seats.holders import NamesThen, spells
from games.play.thread.rooms import OpenRoom
from games.records import shapes
from rules_engine.game import state
from rules_engine.views import Label

# Posts in one part of a download.
BATCH = 200


def batches(room: OpenRoom) -> Iterator[tuple[int, int]]:
    """Each is the number before its first post, and the number of its last."""
    return ((after, after + BATCH) for after in range(0, room.last_number, BATCH))


def phase_name(phase: Phase | state.Phase) -> shapes.PhaseName:
    return shapes.PhaseName(kind=phase.kind, number=phase.number)


def summary(game: Game, due_at: datetime | None, site: str) -> shapes.GameSummary:
    return shapes.GameSummary(
        slug=game.slug,
        url=site + game.get_absolute_url(),
        title=game.title,
        status=game.status,
        setup_name=game.setup_name,
        seat_count=game.seats,
        fewest_seats=game.fewest_seats or game.seats,
        awaits_setup=game.awaits_setup,
        phase=phase_name(game.phase) if game.running and game.phase else None,
        # The stored deadline of a paused game moves when the game resumes.
        deadline_at=None if game.paused_at else due_at,
        paused=game.paused_at is not None,
        verdict=game.verdict if game.finished else None,
        created_at=game.created_at,
        started_at=game.started_at,
        finished_at=game.finished_at,
    )


def game(viewer: Viewer, site: str) -> shapes.Game:
    row = viewer.game
    due_at = visible_deadlines(viewer).get(state.PHASE_CLOCK) if row.running else None
    phases = row.phases.values("kind", "number", "started_at", "ended_at", "undone")
    return shapes.Game(
        **dict(summary(row, due_at, site)),
        description_source=row.description,
        description_html=row.description_html,
        host_names=sorted((host.user.username for host in viewer.table.hosts), key=str.casefold),
        seats=[] if row.in_signup else _seats(viewer),
        phases=[shapes.Phase(**phase) for phase in phases],
        tally=_tally(viewer) if row.running else None,
        anonymous=row.anonymous,
        hydras_allowed=row.hydras,
        roles_by_hand=row.assigns_roles,
        commitment=None if row.assigns_roles else commitment_of(row),
        redeal_count=row.redealt,
    )


def _seats(viewer: Viewer) -> list[shapes.Seat]:
    held = spells(viewer.table)
    holders = unmasked(viewer.table)
    return [
        shapes.Seat(
            seat=row.seat,
            name=row.name,
            alive=row.alive,
            statuses=list(viewer.view.seats[row.seat].statuses),
            shown=_label(row.shown),
            role=_label(row.role),
            dealt_role=_label(row.dealt),
            won=row.won if viewer.game.finished else None,
            earlier_holders=[
                shapes.EarlierHolder(
                    name=spell.name,
                    username=spell.username or None,
                    held_from=spell.since,
                    held_until=spell.until,
                )
                for spell in held.get(row.seat, ())
                if spell.until
            ],
            flavour_name=_flavour_name(viewer, row.seat),
            user_names=[*chain(*holders[row.seat])] if row.seat in holders else None,
            hydra_members=list(row.members),
        )
        for row in seat_rows(viewer)
    ]


def _flavour_name(viewer: Viewer, seat: int) -> str | None:
    flavour = seat_flavour(viewer.table, seat) if viewer.game.finished else None
    return flavour.name if flavour else None


def _label(label: Label | None) -> shapes.RoleLabel | None:
    return shapes.RoleLabel(name=label.text, side_kind=label.kind) if label else None


def _tally(viewer: Viewer) -> shapes.Tally | None:
    tally = viewer.view.tally
    if tally is None:
        return None
    return shapes.Tally(
        kind=tally.voting,
        wagons=[
            shapes.Wagon(
                target_seat=wagon.target,
                voter_seats=list(wagon.voters),
                vote_count=wagon.weight,
            )
            for wagon in tally.wagons
        ],
        not_voting_seats=list(tally.not_voting),
        majority=tally.majority,
        majority_ends_day=tally.hammer,
        lylo=tally.lylo,
        secret=tally.secret,
    )


def room(shown: OpenRoom) -> shapes.Room:
    rule = shown.rule
    return shapes.Room(
        key=rule.key, title=rule.title, kind=rule.kind, last_post_number=shown.last_number
    )


def post_rows(shown: OpenRoom, after: int, through: int) -> QuerySet[Post]:
    """None later than the moment at which the viewer was let into the room."""
    if shown.row is None:
        return Post.objects.none()
    return shown.row.posts.filter(number__gt=after, number__lte=min(through, shown.last_number))


def posts(
    viewer: Viewer, shown: OpenRoom, after: int, through: int, site: str
) -> list[shapes.Post]:
    rows = list(post_rows(shown, after, through))
    # Looked up rather than joined, since each phase's row holds a whole saved game.
    phases = _phase_names(viewer.game)
    seats: dict[int | None, int] = {player.pk: player.seat for player in viewer.table.players}
    slug, key = viewer.game.slug, shown.rule.key
    return [
        shapes.Post(
            number=post.number,
            url=site + reverse("permalink", args=[slug, key, post.number]),
            kind=post.kind,
            author_name=None if post.kind == Post.Kind.NOTICE else post.name,
            seat=seats.get(post.player_id),
            heading=(post.name or None) if post.kind == Post.Kind.NOTICE else None,
            phase=phases.get(post.phase_id),
            created_at=post.created_at,
            source=post.source,
            html=post.html,
            hidden=post.hidden,
            edited_at=post.edited_at,
            index_title=None if post.hidden else post.index_title or None,
            reactions=_reactions(post),
        )
        for post in rows
    ]


def _reactions(post: Post) -> list[shapes.Reaction]:
    found = post.responses["reactions"] if post.responses and not post.hidden else []
    return [shapes.Reaction(emoji=Reaction.Kind(kind).label, names=names) for kind, names in found]


def votes(viewer: Viewer, after: int = 0) -> list[shapes.Vote]:
    """A vote has a row only if a post in the thread cast it, so all of these are public."""
    found = Vote.objects.filter(phase__game=viewer.game, post_number__gt=after)
    columns = ("post_number", "phase__kind", "phase__number", "player__seat", "target__seat")
    then = NamesThen(viewer.table)
    return [
        shapes.Vote(
            post_number=post,
            phase=shapes.PhaseName(kind=kind, number=number),
            kind="unvote" if unvote else "no_elimination" if target is None else "vote",
            voter_seat=voter,
            target_seat=target,
            by_host=by_host,
            voter_name=then.at_post(post)[voter],
            target_name=None if target is None else then.at_post(post)[target],
        )
        for post, kind, number, voter, target, unvote, by_host in found.values_list(
            *columns, "unvote", "by_host"
        )
    ]


def _phase_names(row: Game) -> dict[int | None, shapes.PhaseName]:
    return {phase.pk: phase_name(phase) for phase in row.phases.defer("last_state")}

"""Writes a game's result when it ends, in the same transaction."""

import hashlib
import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Count

from games.access import Viewer
from games.core.locked_game import LockedGame
from games.models import Game, Holder, Member, Setup
from games.play.start.setups import read_setup
from games.records import outcomes, ratings
from games.records.best_player import best_seats
from games.records.models import Part, Result
from games.records.totals import add_up
from games.table import Table
from mafiasite.accounts.names import name_key
from rules_engine import Onlooker, State, UnplayableError
from rules_engine.game.events import Event, GameEnded
from rules_engine.game.state import Ending
from rules_engine.views import Label, seat_views

logger = logging.getLogger(__name__)

# The logged commands that can change a result after the end.
_AMENDMENTS = {"JudgeGoal", "NameBest"}


def follow_step(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    if any(isinstance(event, GameEnded) for event in events):
        add_up(_write(locked))


def follow_move(locked: LockedGame, **_: Any) -> None:
    if locked.game.finished and locked.logged & _AMENDMENTS:
        add_up(_write(locked))


def follow_title(instance: Game, **_: Any) -> None:
    """Staff can change it."""
    if instance.finished:
        Result.objects.filter(game=instance).update(words=_words(instance))


def catch_up(**_: Any) -> None:
    """After every `migrate`, for the games that ended before results were kept."""
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return  # The tables may not match the models.
    missing = Game.objects.filter(
        status=Game.Status.FINISHED, unlisted=False, practice=False, result=None
    )
    with transaction.atomic():
        users: set[int] = set()
        for pk in list(missing.order_by("finished_at", "pk").values_list("pk", flat=True)):
            try:
                users |= _write(Table(Game.objects.get(pk=pk)))
            except UnplayableError:
                logger.exception("Game %s is left out of the records", pk)
        add_up(users)


def _write(table: Table) -> set[int]:
    """Returns the users who had a part in it."""
    game, state = table.game, _revealed(table)
    if game.unlisted or game.practice or (ending := state.ending) is None:
        return set()
    result = Result.objects.filter(game=game).first() or _new_result(table)
    result.winner = outcomes.winner(state, ending)
    result.winner_kind = outcomes.rating_of(state, result.winner) or (
        "third" if result.winner else ""
    )
    result.save()
    result.parts.all().delete()
    parts = list(_parts(table, ending, result))
    for part in parts:
        part.result, part.finished_at = result, result.finished_at
    return {part.user_id for part in Part.objects.bulk_create(parts)}


def _revealed(table: Table) -> State:
    """As a visitor may know it, so a game that is not over is refused."""
    return Viewer(table, None).secrets


def _new_result(table: Table) -> Result:
    game, key = table.game, _setup_key(table)
    earlier = Result.objects.filter(setup_key=key).exclude(winner="")
    wins = dict(earlier.values_list("winner").annotate(Count("winner")))
    sides = sorted({seat.side for seat in _revealed(table).seats})
    return Result(
        game=game,
        finished_at=game.finished_at or game.created_at,
        setup_name=game.setup_name,
        words=_words(game),
        setup_key=key,
        chances={side: ratings.chance(wins.get(side, 0), sum(wins.values())) for side in sides},
    )


def _words(game: Game) -> str:
    # Folding can lengthen text, and PostgreSQL limits an index's entry.
    return name_key(f"{game.title} {game.setup_name}")[:500]


def _setup_key(table: Table) -> str:
    """A listed setup may deal other roles each time. A host's own is known only by its roles."""
    game, seats = table.game, _revealed(table).seats
    if game.turbo:
        return Result.TURBO
    line_up = game.setup_slug or _listed_as(game) or sorted(seat.dealt for seat in seats)
    described = json.dumps([game.setup["ruleset"], len(seats), line_up])
    return hashlib.sha256(described.encode()).hexdigest()


def _listed_as(game: Game) -> str:
    """A game that began as a series has one of the site's setups, but not its slug."""
    line_up = ("ruleset", "roles", "rolls", "fill")
    for row in Setup.objects.filter(name=game.setup["name"]):
        with suppress(UnplayableError):
            listed = read_setup(row.source).model_dump(mode="json")
            if all(listed[part] == game.setup.get(part) for part in line_up):
                return row.slug
    return ""


def _parts(table: Table, ending: Ending, result: Result) -> Iterator[Part]:
    state, best, spells = _revealed(table), best_seats(table.game), _spells(table.game)
    for player, seat in zip(table.players, seat_views(state, Onlooker.HOST), strict=True):
        dealt, role, side = (
            cast("Label", seat.dealt),
            cast("Label", seat.role),
            state.side(player.seat),
        )
        # A week of turbos would outweigh a year of other games.
        rated = result.winner and not table.game.turbo and outcomes.is_rated(state, player.seat)
        for user_id in player.user_ids:
            spell = spells.pop(user_id, None)
            yield Part(
                user_id=user_id,
                kind=Part.Kind.PLAYED,
                changed_in=spell.came_in if spell else "",
                outcome=_outcome(ending, player.seat),
                role=dealt.text,
                role_kind=dealt.kind,
                became="" if role == dealt else role.text,
                survived=seat.alive,
                best=player.seat in best,
                rated_as=outcomes.rating_of(state, side) if rated else "",
                chance=result.chances[side] if rated else 0,
            )
    for user_id, spell in spells.items():
        if spell.until:
            yield Part(user_id=user_id, kind=Part.Kind.LEFT, changed_in=spell.left_in)
    for host in table.hosts:
        yield Part(user_id=host.user_id, kind=Part.Kind.HOSTED)


def _spells(game: Game) -> dict[int, Holder | Member]:
    """By user. Where a member of a hydra has both kinds of row, the hydra's has their own times."""
    held = Holder.objects.filter(player__game=game)
    shared = game.members.exclude(player=None).exclude(
        standing__in=[Member.Standing.INVITED, Member.Standing.ASKING]
    )
    rows: list[Holder | Member] = [*held, *shared]
    return {row.user_id: row for row in rows if row.user_id}


def _outcome(ending: Ending, seat: int) -> Part.Outcome:
    if ending.kind in ("draw", "abandoned"):
        return Part.Outcome(ending.kind)
    return Part.Outcome.WON if seat in ending.winners else Part.Outcome.LOST

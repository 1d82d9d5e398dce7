"""The one write path of a table game."""

from collections.abc import Callable
from textwrap import shorten
from uuid import UUID

from django.db import transaction

from games.core.refusals import RefusedError, RepeatedError
from games.table_mode.models import LONGEST_LABEL, Step, TableGame, standing_steps
from games.table_mode.tabletop import Tabletop
from rules_engine.saves import save_record


def save_move(
    game_id: UUID, step: int | None, move: Callable[[Tabletop], None], *, draft: bool = False
) -> Tabletop:
    """Holds the game's row lock. `step` is the one that the form was drawn for.

    A draft keeps a form that is still being filled in, so it leaves that form valid.
    """
    with transaction.atomic():
        game = TableGame.objects.select_for_update().filter(pk=game_id).first()
        if game is None:
            raise RefusedError("That game has been deleted.")
        if step != game.step:
            raise RepeatedError("That screen was out of date, so nothing was done twice.")
        table = Tabletop(game)
        record = Step(game=game, number=step, state_before=game.state, place_before=game.place)
        move(table)
        if table.label:
            # A vote spread over many long names can outgrow the column.
            record.label, record.undoes = shorten(table.label, LONGEST_LABEL), table.undoes
            record.events = [save_record(event) for event in table.events]
            record.save()
        game.step += not draft
        game.place = table.place.model_dump(mode="json")
        game.progress = _progress(table)
        game.save()
        return table


def undo(table: Tabletop) -> None:
    last = standing_steps(table.game).last()
    if last is None:
        raise RefusedError("There is nothing to undo.")
    table.go_back(last)


def _progress(table: Tabletop) -> str:
    if not table.game.state:
        return "Not dealt yet"
    ending = table.state.ending
    return table.narrator.verdict(ending) if ending else table.state.phase.title

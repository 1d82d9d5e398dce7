"""The game's own address: it shows the next screen, and takes every move."""

from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from games.core.refusals import RefusedError
from games.pages.frame.base import number_in
from games.table_mode import day, dealing, house, last_shot, line_up, night
from games.table_mode.models import TableGame
from games.table_mode.names import MOST
from games.table_mode.ready import plain_role
from games.table_mode.saving import save_move, undo
from games.table_mode.tabletop import Tabletop, require
from games.table_mode.views import screens
from games.table_mode.views.base import NOBODY, page, table_view


@dataclass(frozen=True, slots=True)
class Move:
    make: Callable[[Tabletop, QueryDict], None]
    # Saves what was typed before `make` runs, so that a refusal cannot lose it.
    keep: Callable[[Tabletop, QueryDict], None] | None = None
    then: str = "table_game"


def _seats(sent: QueryDict, name: str) -> list[int]:
    seats = [number_in(text) for text in sent.getlist(name)]
    require(None not in seats)
    return [seat for seat in seats if seat is not None]


def _seat(sent: QueryDict, name: str) -> int:
    seats = _seats(sent, name)
    require(len(seats) == 1)
    return seats[0]


def _candidate(sent: QueryDict) -> int | None:
    return None if sent.get("target") == NOBODY else _seat(sent, "target")


def _line_up(table: Tabletop, sent: QueryDict) -> None:
    ruleset, counts = table.game.ruleset, {}
    for role in line_up.offered(table.game).values():
        count = number_in(sent.get(f"count-{role.id}", "").strip() or "0")
        if count is None or count > MOST:
            raise RefusedError(f"{role.title}: give a whole number from 0 to {MOST}.")
        if count and role.id != plain_role(ruleset):
            counts[role.id] = count
    dealing.adjust(table, counts, house.read_changes(ruleset, sent))


def _cards(table: Tabletop, sent: QueryDict) -> None:
    dealing.note_cards(table, sent.getlist("card"))


def _hands(table: Tabletop, sent: QueryDict) -> None:
    day.note_hands(table, _candidate(sent), _seats(sent, "voter"))


def _add_role(table: Tabletop, sent: QueryDict) -> None:
    if typed := sent.get("role", "").strip():
        dealing.add_role(table, typed)


def _targets(sent: QueryDict) -> list[int]:
    targets = [*_seats(sent, "target"), *_seats(sent, "second")]
    if not targets:
        raise RefusedError("Tap a player first.")
    return targets


def _choose(table: Tabletop, sent: QueryDict) -> None:
    night.answer_call(table, _targets(sent), number_in(sent.get("sender")))


def _close(table: Tabletop, sent: QueryDict) -> None:
    if day.is_counting(table) and not table.place.hands and "no_hands" not in sent:
        raise RefusedError("No hands have been counted, so the vote is still open.")
    day.close(table)


def _use(table: Tabletop, sent: QueryDict) -> None:
    day.use(table, _seat(sent, "seat"), sent.get("ability", ""), _seats(sent, "target"))


def _show_card(table: Tabletop, sent: QueryDict) -> None:
    require(table.place.stage == "deal" and table.place.passed < len(table.names))


# Sent while a form is being filled in. None of them moves the game on.
_DRAFTS = {"line_up": _line_up, "cards": _cards, "hands": _hands, "card": _show_card}
_MOVES = {
    "ready": Move(lambda table, sent: dealing.choose_ready(table, sent.get("name", ""))),
    "add_role": Move(_add_role, keep=_line_up),
    "deal": Move(lambda table, _: dealing.deal(table), keep=_line_up),
    "real_cards": Move(lambda table, _: dealing.use_real_cards(table), keep=_line_up),
    "start": Move(lambda table, _: dealing.start_with_cards(table), keep=_cards),
    "pass_phone": Move(lambda table, _: dealing.pass_phone(table)),
    "earlier": Move(lambda table, sent: night.move_call(table, sent.get("call", ""), earlier=True)),
    "later": Move(lambda table, sent: night.move_call(table, sent.get("call", ""), earlier=False)),
    "dusk": Move(lambda table, _: night.begin(table)),
    "choose": Move(_choose),
    "pass": Move(lambda table, _: night.answer_call(table, (), None)),
    "dawn": Move(lambda table, _: night.end(table)),
    "read_on": Move(lambda table, _: day.read_on(table)),
    "hands_done": Move(_hands, then="table_vote"),
    "close": Move(_close),
    "break_tie": Move(lambda table, sent: day.break_tie(table, _candidate(sent))),
    "use": Move(_use),
    "last_shot": Move(lambda table, sent: last_shot.take(table, _targets(sent))),
    "hold_fire": Move(lambda table, _: last_shot.take(table, ())),
    "remove": Move(lambda table, sent: day.remove(table, _seat(sent, "seat"))),
    "draw": Move(lambda table, _: day.call_draw(table)),
    "undo": Move(lambda table, _: undo(table)),
}


@table_view
def play(request: HttpRequest, table: Tabletop) -> HttpResponse:
    if request.method != "POST":
        return _show(request, table)
    asked = request.POST.get("do", "")
    try:
        return _save_draft(request, table, asked) if asked in _DRAFTS else _move(request, table)
    except RefusedError as error:
        now = Tabletop(get_object_or_404(TableGame, pk=table.game.pk))
        response = _show(request, now, faults=error.args)
        response.status_code = HTTPStatus.CONFLICT
        return response


def _move(request: HttpRequest, table: Tabletop) -> HttpResponse:
    move = _MOVES.get(request.POST.get("do", ""))
    if move is None:
        raise RefusedError("There is no such move.")
    if move.keep:
        _write(request, table, move.keep, draft=True)
    _write(request, table, move.make, draft=False)
    return redirect(move.then, table.game.id)


def _save_draft(request: HttpRequest, table: Tabletop, asked: str) -> HttpResponse:
    table = _write(request, table, _DRAFTS[asked], draft=True)
    if asked == "card":
        # A card has no address of its own, so neither a reload nor Back can bring it up again.
        template, context = screens.card(table)
        return page(request, table, template, **context)
    return _show(request, table) if asked == "line_up" else HttpResponse(status=204)


def _write(
    request: HttpRequest,
    table: Tabletop,
    make: Callable[[Tabletop, QueryDict], None],
    *,
    draft: bool,
) -> Tabletop:
    step = number_in(request.POST.get("step"))
    return save_move(table.game.id, step, lambda locked: make(locked, request.POST), draft=draft)


def _show(request: HttpRequest, table: Tabletop, faults: tuple[str, ...] = ()) -> HttpResponse:
    template, context = screens.screen(table)
    return page(request, table, template, faults=faults, **context)

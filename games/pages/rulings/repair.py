"""The host's repair pages: the table, one seat, and the undo."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.access.rights import keeps_order
from games.core.telling.tally import seat_rows
from games.models import Reprimand
from games.pages.dashboard.asking import Action, submit
from games.pages.dashboard.panel import desk_page
from games.pages.frame.base import carry_out, game_view, require
from games.pages.frame.seat_search import find_seats
from games.pages.rulings import forms
from games.play.conduct import conduct
from games.play.conduct.reports import open_reports, warning_counts
from games.play.rulings import repairs
from games.play.rulings.undo import undo as undo_phase
from games.play.rulings.undo_report import phase_before, undo_report
from games.play.thread.rooms import hidden_posts
from rules_engine import options
from rules_engine.abilities import ABILITIES
from rules_engine.game.state import Order
from rules_engine.moments import is_one_vote
from rules_engine.offers import Offer
from rules_engine.rules.setup import Setup

PAGE = "host_repair"
Tool = tuple[forms.RepairForm, Action]


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def repair(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(keeps_order(viewer))
    game = viewer.game
    form = forms.AbandonForm(request.POST or None)
    if response := submit(
        request,
        viewer,
        form,
        lambda move, agreed: repairs.abandon(move, form.cleaned_data["reason"], agreed=agreed),
        game.get_absolute_url(),
    ):
        return response
    counts = warning_counts(viewer.table)
    found = find_seats(
        viewer,
        request.GET,
        seat_rows(viewer) if game.running else [],
        lambda row: row.seat,
        lambda row: [row.role.text if row.role else "", "warned" * bool(counts[row.seat])],
    )
    context = {
        "found": found,
        "rows": [(row, counts[row.seat]) for row in found.page],
        "reports": open_reports(viewer),
        "hidden": hidden_posts(viewer),
        "moderates": viewer.moderates,
        "may_end": game.running and viewer.runs_clock,
        "before": phase_before(viewer.table) if viewer.moderates else None,
        "form": form,
    }
    return desk_page(request, viewer, "games/rulings/index.html", PAGE, context)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def seat(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    require(keeps_order(viewer) and number < len(viewer.table.players))
    tools = list(_SeatTools(request, viewer, number)) if viewer.game.running else []
    for form, action in tools:
        if response := submit(request, viewer, form, action, request.path):
            return response
    player = viewer.table.players[number]
    context = {
        "row": seat_rows(viewer)[number],
        "forms": [form for form, _ in tools],
        "gone": request.method == "POST" and not any(form.is_bound for form, _ in tools),
        "warnings": Reprimand.objects.filter(player=player, holder=player.user_id),
    }
    return desk_page(request, viewer, "games/rulings/seat.html", PAGE, context)


class _SeatTools:
    """Each form that has a use for one seat now, with what it does."""

    def __init__(self, request: HttpRequest, viewer: Viewer, number: int) -> None:
        self.request, self.viewer, self.table, self.seat = request, viewer, viewer.table, number

    def __iter__(self) -> Iterator[Tool]:
        rules_on_play = self.viewer.moderates and not self.viewer.game.confirming
        if rules_on_play:
            yield from self._moves()
        yield self._warn()
        if rules_on_play:
            yield from self._fate()

    def _bound(self, prefix: str) -> dict[str, Any]:
        sent = self.request.POST
        return {"prefix": prefix, "data": sent if sent.get("do") == prefix else None}

    def _moves(self) -> Iterator[Tool]:
        table, number = self.table, self.seat
        offered = options(self.viewer.secrets, number)
        if offered.ballot:
            vote = forms.VoteForm(table, offered.ballot, **self._bound("vote"))
            yield (
                vote,
                lambda m, a: repairs.enter_vote(m, number, vote.cleaned_data["choice"], agreed=a),
            )
        for target in (target for voter, target in self.viewer.secrets.votes if voter == number):
            title = f"Cancel the vote for {table.narrator.everyone([target])}"
            yield (
                forms.CancelForm(title, **self._bound("unvote")),
                lambda m, a: repairs.cancel_vote(m, number, agreed=a),
            )
        yield from map(self._enter, offered.offers)
        yield from (
            self._cancel(order) for order in self.viewer.secrets.orders if order.seat == number
        )
        result = forms.ResultForm(**self._bound("result"))
        yield (
            result,
            lambda m, a: repairs.send_result(m, number, result.cleaned_data["text"], agreed=a),
        )

    def _enter(self, offer: Offer) -> Tool:
        form = forms.ActionForm(self.table, offer, **self._bound(f"act-{offer.ability}"))
        return form, lambda m, a: repairs.enter_action(
            m,
            self.seat,
            offer.ability,
            form.targets,
            form.cleaned_data.get("carrier"),
            agreed=a,
            text=form.cleaned_data.get("text", ""),
        )

    def _cancel(self, order: Order) -> Tool:
        label = ABILITIES[order.ability].label_in(self.viewer.secrets.rules)
        title = f"Cancel the order ({label}: {self.table.narrator.order(order)})"
        form = forms.CancelForm(title, **self._bound(f"cancel-{order.ability}"))
        return form, lambda m, a: repairs.cancel_action(m, self.seat, order.ability, agreed=a)

    def _warn(self) -> Tool:
        form = forms.WarnForm(**self._bound("warn"))
        return form, lambda m, a: conduct.warn(m, self.seat, **form.cleaned_data, agreed=a)

    def _fate(self) -> Iterator[Tool]:
        number, state = self.seat, self.viewer.secrets
        if is_one_vote(state.house):
            return
        if state.seats[number].alive:
            setup = Setup.model_validate(self.table.game.setup)
            role = forms.RoleForm(state, setup, number, **self._bound("role"))
            yield role, lambda m, a: repairs.change_role(m, number, **role.cleaned_data, agreed=a)
        else:
            revive = forms.ReviveForm(**self._bound("revive"))
            yield revive, lambda m, a: repairs.revive(m, number, agreed=a)
        if not state.seats[number].modkilled:
            kill = forms.ModkillForm(**self._bound("modkill"))
            yield kill, lambda m, a: repairs.modkill(m, number, **kill.cleaned_data, agreed=a)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def undo(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.moderates)
    form = forms.UndoForm(request.POST or None)
    if response := submit(
        request,
        viewer,
        form,
        lambda move, agreed: undo_phase(move, form.cleaned_data["length"], agreed=agreed),
        viewer.game.get_absolute_url(),
    ):
        return response
    phase = phase_before(viewer.table)
    context = {"form": form, "report": undo_report(viewer.table, phase) if phase else None}
    return desk_page(request, viewer, "games/rulings/undo.html", PAGE, context)


@require_POST
@game_view
def close_report(request: HttpRequest, viewer: Viewer, report_id: UUID) -> HttpResponse:
    require(keeps_order(viewer))
    back = reverse(PAGE, args=[viewer.game.slug])
    return carry_out(request, viewer, lambda move: conduct.close_report(move, report_id), back)


urlpatterns = [
    path("host/repair/", repair, name=PAGE),
    path("host/repair/seat/<int:number>/", seat, name="host_repair_seat"),
    path("host/repair/undo/", undo, name="host_undo"),
    path("host/repair/reports/<uuid:report_id>/", close_report, name="host_close_report"),
]

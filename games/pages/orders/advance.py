"""A player's advance orders."""

from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import RefusedError
from games.models import Player
from games.pages.dashboard.panel import accepted
from games.pages.frame.base import carry_out, game_view, look_at, number_in, render_page
from games.pages.orders.forms import ChoiceForm, LineForm
from games.play.orders import advance, advance_plans
from games.snapshot import snapshot
from rules_engine.abilities import ABILITIES
from rules_engine.advance.plans import MAX_LINES, Plan
from rules_engine.offers import Offer
from rules_engine.text.advance import choice_text, condition_text, unsent_label, unsent_text


@dataclass(frozen=True, slots=True)
class Sheet:
    """One ability's list."""

    offer: Offer
    lines: list[tuple[str, str]]
    default: str
    # What happens if no line fits, there is no default, and no order is sent by hand.
    unsent: str
    seen: str
    line_form: LineForm
    default_form: ChoiceForm
    # The night whose list could be used again.
    earlier: str
    shared: bool
    # The role has one action a night, and this is one of several to choose from.
    rivalled: bool

    @property
    def full(self) -> bool:
        return len(self.lines) >= MAX_LINES


@require_http_methods(["GET", "POST"])
@game_view
def orders(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    sheets = _sheets(request, viewer)
    if request.method != "POST":
        return _page(request, viewer, sheets)
    night, ability = request.POST.get("night", ""), request.POST.get("ability", "")
    back = reverse("advance_orders", args=[viewer.game.slug])
    sheet = next((sheet for sheet in sheets if sheet.offer.ability == ability), None)
    if sheet is None:
        return carry_out(request, viewer, _too_late, back)
    line, default = sheet.line_form, sheet.default_form
    if accepted(
        request, viewer, line, lambda move: advance.add_line(move, night, ability, line.line())
    ) or accepted(
        request, viewer, default, lambda m: advance.set_default(m, night, ability, default.choice())
    ):
        return redirect(f"{back}#{ability}")
    # A refused form may have met a deadline on its way, so the game is read again.
    with snapshot():
        return _page(request, look_at(request, viewer.game.slug), sheets)


@require_POST
@game_view
def rearrange(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    player, form = _player(viewer), request.POST
    night, ability, seen = (form.get(name, "") for name in ("night", "ability", "seen"))

    def act(move: Move) -> str:
        if number := number_in(form.get("up")):
            advance.move_line(move, night, ability, seen, number, number - 1)
            return "The line has moved up."
        if number := number_in(form.get("remove")):
            advance.move_line(move, night, ability, seen, number, None)
            return "The line is removed."
        earlier = advance_plans.earlier_plans(player, advance_plans.night_ahead(viewer.table))
        if ability not in earlier:
            raise RefusedError("You have no earlier list to use.")
        advance.repeat(move, night, ability, earlier[ability][1])
        return "Your earlier list is back. Check that it still says what you want."

    return carry_out(request, viewer, act, reverse("advance_orders", args=[viewer.game.slug]))


def _player(viewer: Viewer) -> Player:
    if viewer.player is None or not advance_plans.may_leave_orders(viewer):
        raise Http404
    return viewer.player


def _too_late(move: Move) -> None:
    raise RefusedError("You have no such ability for the coming night.")


def _page(request: HttpRequest, viewer: Viewer, sheets: list[Sheet]) -> HttpResponse:
    context = {
        "tab": "advance",
        "sheets": sheets,
        "night": advance_plans.night_ahead(viewer.table),
        "night_ends": viewer.table.house.night_ends,
    }
    return render_page(request, viewer, "games/orders/advance.html", context)


def _sheets(request: HttpRequest, viewer: Viewer) -> list[Sheet]:
    player, table = _player(viewer), viewer.table
    night, names, askable = (
        advance_plans.night_ahead(table),
        table.names,
        advance_plans.askable(table),
    )
    plans, earlier = (
        advance_plans.plans_of(player, night),
        advance_plans.earlier_plans(player, night),
    )
    sheets = []
    offers = advance_plans.own_offers(viewer)
    for offer in offers:
        ability, plan = ABILITIES[offer.ability], plans.get(offer.ability, Plan())
        sent = request.POST.get("form") if request.POST.get("ability") == offer.ability else None
        about = (offer, names, player.seat)
        blank = unsent_label(table.house, offer)
        default_form = ChoiceForm(request.POST if sent == "default" else None, *about, blank)
        default_form.show(plan.default)
        lines = [
            (condition_text(line.condition, names), choice_text(line.choice, names, ability))
            for line in plan.lines
        ]
        sheets.append(
            Sheet(
                offer=offer,
                lines=lines,
                default=choice_text(plan.default, names, ability) if plan.default else "",
                unsent=unsent_text(table.house, offer),
                seen=advance_plans.fingerprint(plan),
                line_form=LineForm(request.POST if sent == "line" else None, *about, askable),
                default_form=default_form,
                earlier=earlier[offer.ability][0] if offer.ability in earlier and not plan else "",
                shared=advance_plans.is_shared(viewer, offer),
                rivalled=advance_plans.is_rivalled(viewer, offer, offers),
            )
        )
    return sheets


urlpatterns = [
    path("orders/", orders, name="advance_orders"),
    path("orders/change/", rearrange, name="advance_rearrange"),
]

"""What a host is shown of a setup before choosing it."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.core.refusals import RefusedError
from games.pages.start.setup_picker import Picker, PlayersField
from games.play.start.hosting import dealer_for, setup_in
from games.play.start.players_first import NO_SETUP, PlayersFirst
from mafiasite.accounts.models import User
from rules_engine import Dealer
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import duration


def role_counts(dealer: Dealer) -> list[tuple[str, str, str]]:
    """Each role that can be dealt: how many, its name, and its side's kind."""
    rules, found = dealer.rules, []
    for role_id, role in rules.roles.items():
        counts = [line_up.count(role_id) for line_up in dealer.line_ups]
        low, high = min(counts), max(counts)
        if high:
            how_many = str(low) if low == high else f"{low} to {high}"
            found.append((how_many, role.name, rules.sides[role.side].kind))
    return sorted(found, key=lambda row: ({"town": 0, "gang": 1}.get(row[2], 2), row[1]))


def phase_lengths(house: HouseRules) -> str:
    if house.rounds:
        return f"rounds of {duration(house.day_hours)}"
    return f"days of {duration(house.day_hours)} and nights of {duration(house.night_hours)}"


def line_ups_by_size(dealers: list[Dealer]) -> list[tuple[int, list[tuple[str, str, str]]]]:
    """Empty unless they are a series."""
    return [(dealer.seats, role_counts(dealer)) for dealer in dealers] if len(dealers) > 1 else []


def preview_context(dealers: list[Dealer]) -> dict[str, Any]:
    dealer = dealers[-1]
    return {
        "series": line_ups_by_size(dealers),
        "dealer": dealer,
        "phase_lengths": phase_lengths(dealer.rules.options),
        "role_counts": role_counts(dealer),
    }


@require_safe
@never_cache
def setup_preview(request: HttpRequest) -> HttpResponse:
    """What the setup picker shows under the chosen setup."""
    user = request.user if isinstance(request.user, User) else None
    picker = Picker(user, None, request.GET.get("setup", ""))
    if picker.key == NO_SETUP:
        return HttpResponse()
    try:
        chosen = picker.chosen(picker.key, PlayersField().clean(request.GET.get("players")), "")
        setups = chosen.series if isinstance(chosen, PlayersFirst) else [setup_in(chosen)]
        dealers = [dealer_for(setup, {}) for setup in setups]
    except (RefusedError, ValidationError):
        return HttpResponse()
    return render(request, "games/start/setup_preview.html", preview_context(dealers))

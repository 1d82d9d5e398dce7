"""The page on which a host who assigns the roles does so, and starts the game."""

import zlib
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.access import Viewer
from games.pages.dashboard.panel import accepted, desk_page, form_page, sent_fields
from games.pages.frame.base import game_view, require
from games.pages.start.setup_summary import role_counts
from games.play.seats.members import entrant_names
from games.play.signups.aliases import aliases_for
from games.play.start import hosting
from games.play.start.players_first import fitting_setup, why_not_start
from rules_engine import Dealer
from rules_engine.library.assigning import most_of_each

_ANY = "?"


class PicksForm(forms.Form):
    """A role for each of `names`."""

    done = "The roles are given out, and the game has begun."

    def __init__(self, data: Any, dealer: Dealer, names: list[str]) -> None:
        super().__init__(data)
        self.role_counts = role_counts(dealer)
        rules = dealer.rules
        sides: dict[str, list[tuple[str, str]]] = {}
        for id_ in most_of_each(dealer):
            role = rules.roles[id_]
            sides.setdefault(rules.sides[role.side].name, []).append((id_, role.name))
        # Named for its player, so that a role never lands on someone who joined meanwhile.
        self.names = {f"seat_{zlib.crc32(name.encode()):08x}": name for name in names}
        for field, name in self.names.items():
            self.fields[field] = forms.ChoiceField(
                label=name,
                choices=[(_ANY, "Any that is left"), *sorted(sides.items())],
                error_messages={
                    "required": "This player is new to the list. Choose their role.",
                    "invalid_choice": "That role is no longer in the setup.",
                },
            )

    def seats(self) -> list[forms.BoundField]:
        return [self[field] for field in self.names]

    def picks(self) -> dict[str, str | None]:
        chosen = {name: self.cleaned_data[field] for field, name in self.names.items()}
        return {name: None if role == _ANY else role for name, role in chosen.items()}


@form_page
@game_view
def assign_roles(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    require(viewer.owns and game.assigns_roles)
    if not game.in_signup:
        return redirect("host", game.slug)
    signups = list(game.signups.filter(backup=False).select_related("user"))
    names = entrant_names(viewer.table, signups)
    if game.anonymous:
        names = aliases_for(viewer.table)[: len(names)]
    context: dict[str, Any] = {"why_not": why_not_start(game, len(names))}
    if not game.awaits_setup:
        dealer = hosting.dealer_for(fitting_setup(game, len(names)), game.options)
        context["form"] = form = PicksForm(sent_fields(request), dealer, names)
        if accepted(request, viewer, form, lambda m: hosting.start_game(m, picks=form.picks())):
            return redirect("host", game.slug)
    return desk_page(request, viewer, "games/start/assign.html", "host", context)

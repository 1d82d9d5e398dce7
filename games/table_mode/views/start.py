"""Opening, renaming, repeating and deleting table games."""

from functools import partial
from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

import rules_engine as engine
from games.core.refusals import RefusedError
from games.pages.frame.base import number_in
from games.pages.frame.gone import if_gone
from games.table_mode import dealing
from games.table_mode.forms import NamesForm
from games.table_mode.models import Roster, TableGame
from games.table_mode.saving import save_move
from games.table_mode.tabletop import Tabletop
from games.table_mode.views.base import page, table_view
from mafiasite import limits
from mafiasite.accounts.models import User
from rules_engine.rules.ruleset import Ruleset

FIRST_RULESET = "tabletop"
# In the session: the list that is being shown back, so that Back and reload find it again.
PASTED = "table_names"


@never_cache
@login_required
def start(request: HttpRequest) -> HttpResponse:
    host = cast(User, request.user)
    last = Roster.objects.filter(host=host).first() or Roster(ruleset=FIRST_RULESET)
    form = _form(request, last)
    if request.method != "POST":
        if "check" in request.GET and PASTED in request.session:
            form = NamesForm(request.session[PASTED], last.names, last.ruleset)
            form.full_clean()
    elif form.is_settled():
        limits.spend("game", request)
        try:
            return redirect(dealing.open_table(host, **form.cleaned_data))
        except RefusedError as error:
            form.add_error("names", str(error))
    elif form.pasted:
        sent = {name: request.POST.get(name, "")[:100] for name in ("ruleset", "key", "check")}
        request.session[PASTED] = sent | {"names": form.pasted}
        return redirect(f"{request.path}?check")
    books = engine.rulesets()
    games = TableGame.objects.filter(host=host).defer("state", "place")
    context = {
        "form": form,
        "rulesets": _rulesets(form),
        "games": [(game, books[game.ruleset].name) for game in games],
    }
    return render(request, "table_mode/start.html", context)


@table_view
def names(request: HttpRequest, table: Tabletop) -> HttpResponse:
    game = table.game
    if table.place.stage != "line_up":
        return redirect(game)
    form = _form(request, game)
    if form.is_settled():
        sent = form.cleaned_data
        if (sent["names"], sent["ruleset"]) == (game.names, game.ruleset):
            return redirect(game)
        move = partial(dealing.reseat, names=sent["names"], ruleset=sent["ruleset"])
        try:
            save_move(game.id, number_in(request.POST.get("step")), move)
        except RefusedError as error:
            form.add_error("names", str(error))
        else:
            return redirect(game)
    return page(request, table, "names", form=form, rulesets=_rulesets(form))


@table_view
@require_POST
def again(request: HttpRequest, table: Tabletop) -> HttpResponse:
    limits.spend("game", request)
    return redirect(dealing.play_again(table.game))


@if_gone("table_mode", "That game is no longer among yours.")
@table_view
def delete(request: HttpRequest, table: Tabletop) -> HttpResponse:
    if request.method != "POST":
        return render(request, "table_mode/delete.html", {"game": table.game})
    table.game.delete()
    return redirect("table_mode")


def _rulesets(form: NamesForm) -> list[Ruleset]:
    """The chosen one first, where a phone shows it without scrolling."""
    return sorted(engine.rulesets().values(), key=lambda book: book.id != form["ruleset"].value())


def _form(request: HttpRequest, last: Roster | TableGame) -> NamesForm:
    return NamesForm(request.POST if request.method == "POST" else None, last.names, last.ruleset)

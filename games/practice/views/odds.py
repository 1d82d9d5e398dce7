from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.pages.frame.base import NOT_ACCEPTED
from games.play.start.setups import read_setup
from games.practice import charts, odds
from games.practice.forms import OddsForm
from games.practice.models import OddsRun
from games.practice.views.base import private, start, user_of
from mafiasite import limits
from rules_engine.bots import BOTS
from rules_engine.odds.figures import load_odds


@require_http_methods(["GET", "HEAD", "POST"])
@private
def ask(request: HttpRequest) -> HttpResponse:
    user, sent = user_of(request), request.method == "POST"
    form = OddsForm(
        request.POST if sent else None, initial={"setup": request.GET.get("setup", "d6")}
    )

    def run(text: str) -> OddsRun:
        chosen = form.cleaned_data
        games = chosen["games"] or odds.USUAL_GAMES
        return odds.start_odds(
            user, text, bots=chosen["bots"], games=games, setup_key=chosen["setup_key"]
        )

    if sent:
        limits.spend("simulation", request)
    if started := start(form, run):
        return started
    context = {"form": form, "runs": user.odds_runs.defer("source")}
    return render(request, "practice/odds.html", context, status=NOT_ACCEPTED if sent else 200)


@require_safe
@private
def show(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(user_of(request).odds_runs, pk=run_id)
    context = {
        "run": run,
        "own_setup": user_of(request).setups.filter(key=run.setup_key).only("key").first(),
        "bot": BOTS[run.bots],
        "other_bots": [bot for bot in BOTS.values() if bot.id != run.bots],
        "day": "Round" if run.in_rounds else "Day",
        "ahead": odds.ahead_of(run) if run.status == OddsRun.Status.WAITING else 0,
    }
    return render(request, "practice/run.html", context | _figures(run))


@require_POST
@private
def stop(request: HttpRequest, run_id: UUID) -> HttpResponse:
    run = get_object_or_404(user_of(request).odds_runs, pk=run_id)
    odds.finish(run, "You stopped it.")  # The figures so far are kept.
    return redirect(run)


def _figures(run: OddsRun) -> dict[str, Any]:
    if not run.odds:
        return {}
    found = load_odds(run.odds)
    last_day, setup = max(found.days), read_setup(run.source)
    return {
        "needs_a_host": bool(setup.powers) or any(r.goal for r in setup.custom_roles.values()),
        "odds": found,
        "bars": charts.win_bars(found),
        "lengths": charts.columns(found.days, last_day),
        "lylo": charts.columns(found.lylo, last_day) if found.lylo else [],
        "reach_lylo": charts.percent(sum(found.lylo.values()), 0),
    }

"""A player's pages and buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.access import Viewer
from games.actions import moves, signups
from games.actions.path import Move
from games.actions.refusals import QuestionError, RefusedError, RepeatedError
from games.actions.votes import seat_from
from games.queries.cards import card_context, rules_context
from games.queries.turn import vote_form
from games.views.base import (
    QUESTION,
    carry_out,
    confirmed,
    game_view,
    look_at,
    render_page,
    require,
)
from games.views.joining import join as join
from rules_engine.text.words import one_line

# How much of a refused order's text is shown back to its writer.
MAX_RETURNED = 2000
# The routes whose forms a page sends again until it is answered, and what it calls them.
_RETRIED = {"vote": "vote", "act": "order"}


@require_safe
@game_view
def role(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.player)
    return render_page(request, viewer, "games/role.html", {"tab": "role", **card_context(viewer)})


@require_safe
@game_view
def rules(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    context = {"tab": "rules", **rules_context(viewer)}
    return render_page(request, viewer, "games/rules.html", context)


@require_safe
@game_view
def confirm(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    asked = request.session.get(QUESTION)
    if not (asked and asked["action"].startswith(viewer.game.get_absolute_url())):
        return redirect(viewer.game)
    from_panel = asked["action"].startswith(reverse("host", args=[viewer.game.slug]))
    tab = {"tab": "host"} if from_panel else {}
    retried = {reverse(name, args=[viewer.game.slug]): what for name, what in _RETRIED.items()}
    context = asked | tab | {"retried": retried.get(asked["action"])}
    return render_page(request, viewer, "games/confirm.html", context)


@require_POST
@game_view
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return carry_out(request, viewer, signups.leave)


@require_POST
@game_view
def vote(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    choice, sure = request.POST.get("choice", ""), confirmed(request)

    def cast(move: Move) -> str:
        try:
            return moves.vote(move, choice, confirmed=sure)
        except RepeatedError as repeat:
            # It may be a page reached by Back, whose vote has been changed since.
            raise RepeatedError(f"{repeat} {_vote_now(request, viewer)}") from None

    return carry_out(request, viewer, cast)


def _vote_now(request: HttpRequest, viewer: Viewer) -> str:
    form = vote_form(look_at(request, viewer.game.slug))
    if form is None:
        return ""
    return f"You are voting for {form.standing}." if form.standing else "You have no vote now."


@require_POST
@game_view
def nominate(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    choice = request.POST.get("choice", "")
    return carry_out(request, viewer, lambda move: moves.nominate(move, choice))


@require_POST
@game_view
def act(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = request.POST

    def send(move: Move) -> str:
        # An empty box is refused by `seat_from`: only the Pass button passes.
        targets = [] if "pass" in form else [seat_from(seat) for seat in form.getlist("target")]
        carrier = seat_from(form["carrier"]) if targets and form.get("carrier") else None
        ability = form.get("ability", "")
        text, sure = form.get("text", "") if targets else "", confirmed(request)
        return moves.act(move, ability, targets, carrier, confirmed=sure, text=text)

    def send_or_return_text(move: Move) -> str:
        try:
            return send(move)
        except (QuestionError, RepeatedError):
            raise
        except RefusedError as refusal:
            if not (text := one_line(form.get("text", "")[:MAX_RETURNED])):
                raise
            raise RefusedError(f"{refusal} You wrote: {text}") from None

    return carry_out(request, viewer, send_or_return_text)

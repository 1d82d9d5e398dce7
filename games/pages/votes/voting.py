"""The buttons for voting and nominating."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import RepeatedError
from games.pages.frame.base import back_to_the_table, carry_out, confirmed, game_view, look_at
from games.pages.frame.your_move import vote_form
from games.play.thread import vote_button


@require_POST
@game_view
def vote(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    choice, sure = request.POST.get("choice", ""), confirmed(request)

    def cast(move: Move) -> str:
        try:
            return vote_button.vote(move, choice, confirmed=sure)
        except RepeatedError as repeat:
            # It may be a page reached by Back, whose vote has been changed since.
            raise RepeatedError(f"{repeat} {_vote_now(request, viewer)}") from None

    return carry_out(request, viewer, cast, back_to_the_table(request, viewer))


def _vote_now(request: HttpRequest, viewer: Viewer) -> str:
    form = vote_form(look_at(request, viewer.game.slug))
    if form is None:
        return ""
    return f"You are voting for {form.standing}." if form.standing else "You have no vote now."


@require_POST
@game_view
def nominate(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    choice = request.POST.get("choice", "")
    back = back_to_the_table(request, viewer)
    return carry_out(request, viewer, lambda move: vote_button.nominate(move, choice), back)

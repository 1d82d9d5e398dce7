"""The button for a shot in the thread."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.core.lock import Move
from games.pages.frame.base import back_to_the_table, carry_out, confirmed, game_view
from games.play.thread import shot_button


@require_POST
@game_view
def shoot(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    choice, sure = request.POST.get("target", ""), confirmed(request)

    def fire(move: Move) -> str:
        # Unlike a vote, a second shot does not take the place of the first.
        once = replace(move, filling=replace(move.filling, replaces=False))
        return shot_button.shoot(once, choice, confirmed=sure)

    return carry_out(request, viewer, fire, back_to_the_table(request, viewer))

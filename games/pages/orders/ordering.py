"""The button that sends an order or uses a power."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.core.lock import Move
from games.core.refusals import QuestionError, RefusedError, RepeatedError
from games.pages.frame.base import back_to_the_table, carry_out, confirmed, game_view
from games.play.orders import orders
from games.play.votes.votes import seat_from
from rules_engine.text.words import one_line

# How much of a refused order's text is shown back to its writer.
MAX_RETURNED = 2000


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
        return orders.act(move, ability, targets, carrier, confirmed=sure, text=text)

    def send_or_return_text(move: Move) -> str:
        try:
            return send(move)
        except (QuestionError, RepeatedError):
            raise
        except RefusedError as refusal:
            if not (text := one_line(form.get("text", "")[:MAX_RETURNED])):
                raise
            raise RefusedError(f"{refusal} You wrote: {text}") from None

    return carry_out(request, viewer, send_or_return_text, back_to_the_table(request, viewer))

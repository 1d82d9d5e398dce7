"""Forms that ask before they act. The question keeps what was typed, and so does going back."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.access import Viewer
from games.core.consent import ConsentError
from games.core.lock import Move
from games.pages.dashboard.panel import accepted, desk_page
from games.pages.rulings.forms import RepairForm

# Takes the move, and the token of the words that the host has said yes to.
Action = Callable[[Move, str], object]
_NOT_SENT_AGAIN = ("csrfmiddlewaretoken", "agreed")


class _AskError(Exception):
    """Carries a question past `accepted`, which would show it as a refusal."""

    def __init__(self, question: ConsentError) -> None:
        self.question = question


def submit(
    request: HttpRequest,
    viewer: Viewer,
    form: RepairForm,
    action: Action,
    then: str,
    *,
    page: str = "host_repair",
) -> HttpResponse | None:
    """None if the form is to be shown: fresh, with its faults, or because the host said no."""
    if not form.is_bound or "back" in request.POST:
        return None

    def act(move: Move) -> None:
        try:
            action(move, request.POST.get("agreed", ""))
        except ConsentError as question:
            raise _AskError(question) from None

    try:
        return redirect(then) if accepted(request, viewer, form, act) else None
    except _AskError as asked:
        kept = (item for item in request.POST.lists() if item[0] not in _NOT_SENT_AGAIN)
        context = {
            "question": asked.question,
            "changed": "agreed" in request.POST,
            "sent": [(name, value) for name, values in kept for value in values],
        }
        return desk_page(request, viewer, "games/rulings/ask.html", page, context)

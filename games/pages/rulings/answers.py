"""The page on which a host answers the orders that they rule, and the one for judging goals."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_http_methods

from games.access import Viewer
from games.core.lock import Move
from games.pages.dashboard.asking import submit
from games.pages.dashboard.panel import desk_page
from games.pages.frame.base import game_view, require
from games.pages.rulings.forms import RepairForm
from games.pages.rulings.power_fields import plain_text
from games.play.rulings import answers, goals
from rules_engine.game.state import Deed

PAGE = "host_rulings"
LONGEST_RESULT = 1000
_DEEDS = [
    ("", "Nothing"),
    ("attack", "Attacks, unless protected"),
    ("kill", "Kills, whatever protects"),
    ("protect", "Protects, as a doctor does"),
    ("spare", "Saves from any death"),
]
_VERDICTS = {"met": True, "not met": False, "undecided": None}


class AnswerForm(RepairForm):
    done = "Your ruling is saved."

    seen = forms.CharField(widget=forms.HiddenInput)
    text = forms.CharField(
        label="The result that its player is told",
        required=False,
        max_length=LONGEST_RESULT,
        validators=[plain_text],
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, sent: Any, queued: answers.QueuedOrder, viewer: Viewer) -> None:
        mine = sent.get("do") == queued.name
        super().__init__(sent.copy() if mine else None, prefix=queued.name)
        self.queued, answer, referral = queued, queued.answer, queued.referral
        self.initial = {"seen": queued.seen, "text": answer.text if answer else ""}
        if queued.automatic:
            self.fields["text"].help_text = f"The automatic power would say: {queued.automatic}"
        seats = [*referral.reached, referral.order.seat] if queued.deeds else []
        seats = seats if queued.tonight else seats[:1]
        given = answer.deeds if answer else ()
        deeds = [(kind, words) for kind, words in _DEEDS if kind in ("", *queued.deeds)]
        self.rows = len(seats)
        living = [(player.seat, player.name) for player in viewer.table.players if player.alive]
        for row, seat in enumerate(seats):
            deed = given[row] if row < len(given) else None
            self.fields[f"deed_{row}"] = forms.ChoiceField(
                label="Effect", choices=deeds, required=False, initial=deed.kind if deed else ""
            )
            self.fields[f"seat_{row}"] = forms.TypedChoiceField(
                label="On",
                choices=living,
                coerce=int,
                required=False,
                initial=deed.seat if deed else seat,
            )

    def effect_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"deed_{row}"], self[f"seat_{row}"]) for row in range(self.rows)]

    def clean(self) -> None:
        for row in range(self.rows):
            if self.cleaned_data.get(f"deed_{row}") and self.cleaned_data.get(f"seat_{row}") == "":
                self.add_error(f"seat_{row}", "Choose whom it is done to.")
        if "dealt_with" not in self.data and not self.errors and not any(self._ruling()):
            self.add_error("text", "Write a result, choose an effect, or mark it as dealt with.")

    def _ruling(self) -> tuple[str, tuple[Deed, ...]]:
        data = self.cleaned_data
        if "dealt_with" in self.data:
            return "", ()
        rows = ((data[f"deed_{row}"], data[f"seat_{row}"]) for row in range(self.rows))
        deeds = dict.fromkeys(Deed(kind, seat) for kind, seat in rows if kind)
        return data["text"].replace("\r\n", "\n"), tuple(deeds)

    def send(self, move: Move, agreed: str) -> None:
        name, seen = self.queued.name, self.cleaned_data["seen"]
        answers.answer_order(move, name, seen, *self._ruling(), agreed=agreed)

    def catch_up(self) -> None:
        """The page is about to show the order as it is now."""
        self.data[self.add_prefix("seen")] = self.queued.seen  # type: ignore[index]


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def ruled_orders(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.moderates)
    sent = request.POST
    sheets = [AnswerForm(sent, queued, viewer) for queued in answers.queue(viewer.table)]
    for form in (form for form in sheets if form.is_bound):
        if response := submit(request, viewer, form, form.send, request.path, page=PAGE):
            return response
        if form.errors:
            form.catch_up()
    context = {
        "forms": sheets,
        "gone": request.method == "POST" and not any(form.is_bound for form in sheets),
        "typed": sent.get(f"{sent.get('do')}-text", "")[:LONGEST_RESULT],
    }
    return desk_page(request, viewer, "games/rulings/orders.html", PAGE, context)


class GoalForm(RepairForm):
    done = "The goal is judged."

    seat = forms.IntegerField(min_value=0)
    verdict = forms.ChoiceField(choices=[(word, word) for word in _VERDICTS])

    def send(self, move: Move, agreed: str) -> None:
        data = self.cleaned_data
        goals.judge_goal(move, data["seat"], _VERDICTS[data["verdict"]], agreed=agreed)


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def own_goals(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.moderates)
    form = GoalForm(request.POST or None)
    if response := submit(request, viewer, form, form.send, request.path, page=PAGE):
        return response
    context = {"goals": goals.goals(viewer), "form": form}
    return desk_page(request, viewer, "games/rulings/goals.html", PAGE, context)


urlpatterns = [
    path("host/orders/", ruled_orders, name="host_orders"),
    path("host/goals/", own_goals, name="host_goals"),
]

"""The Hydras tab: one's invitations, one's own hydra, and the others that one may know of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer, hydra_key
from games.access.rights import manages_seats, reads_answers
from games.core.lock import Move
from games.models import Member
from games.pages.dashboard.panel import accepted, sent_name
from games.pages.frame.base import (
    NOT_ACCEPTED,
    carry_out,
    confirmed,
    game_view,
    render_page,
    require,
)
from games.pages.signups.forms import JoinForm
from games.play.seats.members import PENDING, Standing, as_partner, partners_by_signup
from games.play.seats.open_seats import seats_in_play
from games.play.signups import hydras
from games.play.thread.rooms import OpenRoom, open_rooms
from mafiasite.accounts.names import MAX_LENGTH

# Each takes the name on its button, and whether its sender has said that they are sure.
_BUTTONS: dict[str, Callable[[Move, str, bool], str]] = {
    "decline": lambda move, name, _: hydras.decline(move, name),
    "withdraw": lambda move, name, _: hydras.withdraw(move, name),
    "approve": lambda move, name, _: hydras.answer(move, name, approve=True),
    "refuse": lambda move, name, _: hydras.answer(move, name, approve=False),
    "remove": lambda move, name, sure: hydras.remove(move, name, confirmed=sure),
    "leave": lambda move, _, sure: hydras.leave(move, confirmed=sure),
}
_A_USERNAME = {"autocapitalize": "none", "autocomplete": "off"}


class InviteForm(forms.Form):
    done = "Saved. Whoever you invite is told in their inbox."

    name = forms.CharField(
        label="The hydra's name",
        max_length=MAX_LENGTH,
        help_text="What the seat is called in posts and votes.",
    )
    partner = forms.CharField(
        label="Invite a partner by username", max_length=150, widget=forms.TextInput(_A_USERNAME)
    )

    def __init__(self, data: Any, *, name: str, anonymous: bool) -> None:
        super().__init__(data, initial={"name": name})
        if anonymous:
            del self.fields["name"]
        elif name:
            self.fields["partner"].required = False


class AddForm(forms.Form):
    done = "They are invited, and see the seat's role once they accept."

    seat = forms.TypedChoiceField(
        coerce=int, error_messages={"invalid_choice": "Choose a seat that is still in play."}
    )
    partner = forms.CharField(
        label="Partner's username", max_length=150, widget=forms.TextInput(_A_USERNAME)
    )

    def __init__(self, data: Any, viewer: Viewer) -> None:
        super().__init__(data)
        held = [(p.seat, p.name) for p in seats_in_play(viewer.table) if p.user_id]
        if isinstance(field := self.fields["seat"], forms.ChoiceField):
            field.choices = [("", "Choose a seat"), *held]


class AcceptForm(JoinForm):
    done = "You have accepted."


@dataclass(frozen=True, slots=True)
class Hydra:
    name: str
    members: list[str]
    chat: OpenRoom | None = None
    in_play: bool = True


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    require(game.hydras)
    act = request.POST.get("act")
    signup = hydras.own_signup(game, viewer.user)
    adds = manages_seats(viewer) and viewer.moderates and not game.masked
    questions = game.questions if game.in_signup and not viewer.owns else []

    def sent(form: str) -> Any:
        return request.POST if act == form else None

    name = signup.hydra_name if signup else ""
    invite = InviteForm(sent("invite"), name=name, anonymous=game.anonymous)
    add = AddForm(sent("add"), viewer) if adds else None
    accept = AcceptForm(sent("accept"), questions)

    def send_invitation(move: Move) -> None:
        hydras.invite(move, invite.cleaned_data["partner"], invite.cleaned_data.get("name", ""))

    def send_acceptance(move: Move) -> None:
        luck = accept.cleaned_data["luck"]
        accept.done = hydras.accept(move, sent_name(request), accept.answers(), luck)

    if accepted(request, viewer, invite, send_invitation) or (
        add and accepted(request, viewer, add, lambda m: hydras.add_partner(m, **add.cleaned_data))
    ):
        return redirect("hydras", game.slug)
    if accepted(request, viewer, accept, send_acceptance):
        return redirect("hydras" if game.in_signup else "role", game.slug)
    # Its form may be gone from the page, with the invitation or the sign-ups.
    for form in (invite, accept):
        for error in form.errors.pop(NON_FIELD_ERRORS, ()):
            messages.error(request, str(error))

    rooms = open_rooms(viewer)
    context = {
        "tab": "hydras",
        "invite": invite if signup else None,
        "add": add,
        "accept": accept,
        "may_remove": hydras.may_remove(viewer),
        "hydras": _known_hydras(viewer, rooms),
        **_own_part(viewer, signup.pk if signup else None, adds=adds),
    }
    status = NOT_ACCEPTED if request.method == "POST" else 200
    template = "games/signups/hydras.html"
    return render_page(request, viewer, template, context, rooms=rooms, status=status)


def _own_part(viewer: Viewer, signup_id: int | None, *, adds: bool) -> dict[str, Any]:
    game, user, player = viewer.game, viewer.user, viewer.player
    if user is None or game.finished:
        return {}
    rows = list(game.members.select_related("user", "signup__user", "player"))
    if player:
        own = [row for row in rows if row.player_id == player.pk and row.standing == Standing.IN]
        together = [str(row.user) for row in own]
    else:
        own = [row for row in rows if row.signup and row.signup_id == signup_id]
        partners = [row for row in own if row.standing == Standing.IN]
        together = [*map(hydras.invited_by, partners[:1]), *(str(row.user) for row in partners)]
    place = as_partner(game, user)
    return {
        "invitations": [
            (hydras.invited_by(row), row)
            for row in rows
            if row.user == user and row.standing == Standing.INVITED
        ],
        "awaits_host": place is not None and place.standing == Standing.ASKING,
        "together": together if len(together) > 1 else [],
        "may_leave": game.in_signup or (player and viewer.in_play(player)),
        "pending": [row for row in (rows if adds else own) if row.standing in PENDING],
        "joining": _for_the_host(rows) if game.in_signup and reads_answers(viewer) else [],
    }


def _for_the_host(rows: list[Member]) -> list[Member]:
    return [r for r in rows if r.standing == Standing.ASKING or r.answers]


def _known_hydras(viewer: Viewer, rooms: dict[str, OpenRoom]) -> list[Hydra]:
    game = viewer.game
    if not game.in_signup:
        return [
            Hydra(player.name, player.member_names, chat, player.alive)
            for player in viewer.table.players
            if (chat := rooms.get(hydra_key(player.seat))) or player.member_names
        ]
    if game.masked and not viewer.host:
        return []
    partners = partners_by_signup(game)
    signups = game.signups.filter(pk__in=[*filter(None, partners)]).select_related("user")
    return [Hydra(s.hydra_name, [str(s.user), *map(str, partners[s.pk])]) for s in signups]


@require_POST
@game_view
def button(request: HttpRequest, viewer: Viewer, name: str) -> HttpResponse:
    require(viewer.game.hydras and name in _BUTTONS)
    sure, back = confirmed(request), reverse("hydras", args=[viewer.game.slug])
    return carry_out(request, viewer, lambda m: _BUTTONS[name](m, sent_name(request), sure), back)


urlpatterns = [
    path("hydras/", page, name="hydras"),
    path("hydras/<slug:name>/", button, name="hydras_button"),
]

"""The seats' nicknames, and what a voter has said that they mean by a name."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_http_methods, require_POST

from games.access import Viewer
from games.access.rights import keeps_order
from games.core.lock import Move
from games.pages.dashboard.panel import accepted
from games.pages.frame.base import carry_out, game_view, render_page, require
from games.play.votes import nicknames, votes
from games.play.votes.nicknames import MAX_LENGTH


class NicknameForm(forms.Form):
    done = "The nickname is in the list of players."

    nickname = forms.CharField(max_length=MAX_LENGTH)

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        players = [viewer.player] if viewer.player else viewer.table.players
        self.fields["seat"] = forms.TypedChoiceField(
            label="Player",
            coerce=int,
            choices=[(player.seat, player.name) for player in players],
            initial=players[0].seat,
            widget=forms.HiddenInput if viewer.player else None,
        )
        self.order_fields(["seat", "nickname"])


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def page(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.game.running and (viewer.player or viewer.host))
    form = NicknameForm(viewer, request.POST if request.method == "POST" else None)

    def give(move: Move) -> None:
        nicknames.give(move, form.cleaned_data["seat"], form.cleaned_data["nickname"])

    if accepted(request, viewer, form, give):
        return redirect("nicknames", viewer.game.slug)
    players, why_not = viewer.table.players, nicknames.why_cannot_name(viewer)
    as_host = keeps_order(viewer)
    # They are the holder's own, so a host who looks through their eyes is shown none.
    answers = viewer.player.vote_answers if viewer.player and viewer.user else ()
    context = {
        "form": form,
        "why_not": why_not,
        "as_host": as_host,
        "nicknames": [
            (player, name, by_host, as_host or (player == viewer.player and not by_host))
            for player in players
            for name, by_host in player.nicknames
        ],
        "answers": [(name, players[seat]) for name, seat in answers],
    }
    return render_page(request, viewer, "games/votes/nicknames.html", context)


@require_POST
@game_view
def remove(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.player or viewer.host)
    seat, name = request.POST.get("seat", ""), request.POST.get("nickname", "")
    return carry_out(
        request, viewer, lambda move: nicknames.remove(move, votes.seat_from(seat), name)
    )


@require_POST
@game_view
def forget(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.player)
    name = request.POST.get("typed", "")
    return carry_out(request, viewer, lambda move: nicknames.forget(move, name))


urlpatterns = [
    path("nicknames/", page, name="nicknames"),
    path("nicknames/remove/", remove, name="remove_nickname"),
    path("nicknames/forget/", forget, name="forget_answer"),
]

"""The review of a secret setup: one page for its hosts, its reviewers and whoever is invited."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.access import Viewer
from games.pages.dashboard.panel import accepted, form_page, sent_name
from games.pages.frame.base import carry_out, game_view, render_page, require
from games.pages.start.cards import rules_context
from games.play.start import reviews


class InviteForm(forms.Form):
    done = "They are invited, and see nothing until they accept."

    name = forms.CharField(label="Member's name", max_length=100)


class CommentForm(forms.Form):
    done = "Your comment is saved."

    text = forms.CharField(
        label="Comment",
        max_length=reviews.LONGEST_COMMENT,
        widget=forms.Textarea({"rows": 4}),
        help_text="Markdown works.",
    )


@form_page
@game_view
def review(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    own = reviews.own_review(viewer)
    require(viewer.sees_secrets or own)
    game, act = viewer.game, request.POST.get("act")
    if act == "accept":
        return carry_out(request, viewer, reviews.accept, request.path)
    if act == "decline":
        return carry_out(request, viewer, reviews.decline)
    if act == "withdraw":
        name = sent_name(request)
        return carry_out(request, viewer, lambda move: reviews.withdraw(move, name), request.path)
    invite = InviteForm(request.POST if act == "invite" else None)
    form = CommentForm(request.POST if act == "comment" else None)
    if accepted(request, viewer, invite, lambda m: reviews.invite(m, **invite.cleaned_data)):
        return redirect(request.path)
    if accepted(request, viewer, form, lambda m: reviews.comment(m, **form.cleaned_data)):
        return redirect(f"{request.path}#comment")
    context: dict[str, Any] = {"tab": "review", "here": request.path, "own": own, "form": form}
    if not reviews.may_read(viewer):
        return render_page(request, viewer, "games/start/review_invitation.html", context)
    context |= rules_context(viewer, reviewing=True) | {
        "invite": invite if invite.is_bound or reviews.may_invite(viewer) else None,
        "reviewers": game.reviewers.select_related("user"),
        "comments": game.review_comments.select_related("author"),
    }
    return render_page(request, viewer, "games/start/review.html", context)

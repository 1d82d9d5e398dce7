"""The pages of the fair deal: a game's own, and one that checks any export."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.access import Viewer
from games.core.telling.fair_deal import seal_of, secret_of, setup_hash_of
from games.pages.dashboard.panel import accepted
from games.pages.frame.base import game_view, render_page, require
from games.pages.signups.forms import LuckForm
from games.play.seats.members import JOINED
from games.play.signups import signups
from games.play.start.dealing import luck_dealt
from games.records.export_json import proof_json
from games.records.views import site_of
from mafiasite import limits
from rules_engine import UnplayableError
from rules_engine.proof import scheme
from rules_engine.proof.checks import Report, verify
from rules_engine.proof.export import read_export

MAX_UPLOAD = 2_000_000
# In seats, over all deals: as much as the site lets a game have.
BUDGET = 300_000
_USE_THE_PROOF = "For a long game, use the proof file from its Fair deal page."


class VerifyForm(forms.Form):
    export = forms.FileField(
        label="The game's JSON export",
        # By these, pictures.js refuses a file that is too large before it is sent.
        widget=forms.FileInput(
            {
                "accept": ".json,application/json",
                "data-most": MAX_UPLOAD,
                "data-too-large": f"That file is over 2 MB. {_USE_THE_PROOF}",
            }
        ),
        help_text=f"Up to 2 MB, so without pictures. {_USE_THE_PROOF}",
    )
    commitment = forms.RegexField(
        r"^[0-9a-fA-F]{64}$",
        strip=True,
        required=False,
        label="Hash of the server's secret, as you noted it (optional)",
        help_text="From the sign-up thread. It shows that the export is of the game you saw.",
        error_messages={"invalid": "A hash is 64 characters, each 0 to 9 or a to f."},
    )

    def report(self) -> Report | None:
        upload = self.cleaned_data["export"]
        try:
            if upload.size > MAX_UPLOAD:
                raise UnplayableError("the file is larger than the limit of 2 MB")
            export = read_export(upload.read())
            return verify(export, self.cleaned_data["commitment"], budget=BUDGET)
        except UnplayableError as error:
            for fault in error.faults[:5]:
                self.add_error("export", f"It cannot be checked: {fault}.")
            return None


@require_http_methods(["GET", "POST"])
@never_cache
def verify_upload(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        limits.spend("simulation", request)
    form = VerifyForm(request.POST, request.FILES) if request.method == "POST" else VerifyForm()
    report = form.report() if form.is_valid() else None
    return render(request, "records/verify.html", {"form": form, "report": report})


@require_http_methods(["GET", "HEAD", "POST"])
@game_view
def fair_deal(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    game = viewer.game
    form = LuckForm(request.POST if request.method == "POST" else None)
    if accepted(request, viewer, form, lambda m: signups.set_luck(m, form.cleaned_data["luck"])):
        return redirect("fair_deal", game.slug)
    context: dict[str, Any] = {"tab": "rules", "form": form, "redeals": list(game.redeals.all())}
    if seal := seal_of(game):
        user_id = viewer.user.pk if viewer.user else 0
        own = [luck for pk, luck in luck_dealt(game, seal).items() if pk == user_id]
        if game.in_signup:
            partners = game.members.filter(standing__in=JOINED)
            for rows in (partners, game.signups, game.applications.filter(declined=False)):
                own += [row.luck or "" for row in rows.filter(user=user_id)]
        context |= {
            "commitment": scheme.commitment(secret_of(seal)),
            "setup_hash": setup_hash_of(seal),
            "takes_part": bool(own),
            "own_luck": own[0] if own else "",
        }
    if game.finished:
        limits.spend("download", request)  # Each read builds the export and checks it.
        try:
            context["report"] = verify(read_export(proof_json(viewer, site_of(request)).encode()))
        except UnplayableError as error:
            context["unreadable"] = str(error)
    return render_page(request, viewer, "records/fair_deal.html", context)


@require_safe
@game_view
def download_proof(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.game.finished)
    limits.spend("download", request)
    name = f"{viewer.game.slug}-proof.json"
    response = HttpResponse(proof_json(viewer, site_of(request)), content_type="application/json")
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response

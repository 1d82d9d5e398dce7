"""The owner's pages."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST, require_safe

from games.access import Viewer
from games.core.refusals import QuestionError, RefusedError, RepeatedError
from games.pages.frame.base import NOT_ACCEPTED, confirmed, game_view, number_in, require
from games.pages.frame.gone import if_gone
from games.practice.views.base import private, user_of
from games.workshop import edits, in_games, library, outline, saving
from games.workshop.draft import Draft
from games.workshop.forms.base import PartForm
from games.workshop.forms.basics import AboutForm, FillForm
from games.workshop.forms.files import TextForm
from games.workshop.forms.house import HouseForm
from games.workshop.forms.powers import ItemForm, PowerForm
from games.workshop.forms.roles import RoleForm
from games.workshop.forms.sides import ChatForm, SideForm
from games.workshop.forms.tables import TableForm
from games.workshop.models import SavedSetup
from games.workshop.views.base import ask, attempt, owners
from games.workshop.views.front_page import form_page
from mafiasite import limits
from rules_engine.line_ups import MAX_SEATS
from rules_engine.rules.additions import MAX_ROLE_NAME
from rules_engine.text.rolls import KINDS

PARTS: dict[str, type[PartForm]] = {
    "about": AboutForm,
    "role": RoleForm,
    "power": PowerForm,
    "item": ItemForm,
    "fill": FillForm,
    "table": TableForm,
    "side": SideForm,
    "chat": ChatForm,
    "rules": HouseForm,
    "text": TextForm,
}


def around(request: HttpRequest, saved: SavedSetup) -> dict[str, Any]:
    """What the editor shows besides the setup itself."""
    game = in_games.game_for(saved)
    return {
        "editing": True,
        "form_key": saving.form_key(),
        "kinds": KINDS,
        "sharings": SavedSetup.Sharing.choices,
        "unshareable": saving.why_unshareable(saved),
        "address": request.build_absolute_uri(saved.get_absolute_url()),
        "for_game": game,
        "joined": game.signups.filter(backup=False).count() if game else 0,
        "in_use": game and in_games.is_in_use(saved, game),
    }


@require_safe
@owners
def roles(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    draft, query = Draft(saved.setup), request.GET.get("q", "")[:80]
    last = request.GET.get("last", "")
    groups = []
    for heading, entries in library.groups(draft).items():
        if rows := [(e, draft.counts[e.id]) for e in entries if library.matches(e, query)]:
            unfolded = query or any(count or entry.id == last for entry, count in rows)
            groups.append((heading, rows, unfolded))
    context = {"saved": saved, "groups": groups, "query": query, "last": last}
    return render(request, "workshop/library.html", context | {"form_key": saving.form_key()})


@require_safe
@owners
def cards(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    context = {"saved": saved, "cards": outline.cards(Draft(saved.setup)), "editing": True}
    return render(request, "workshop/cards.html", context)


@require_POST
@owners
def count(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    sent = request.POST
    role = sent.get("role", "")[:MAX_ROLE_NAME]
    edit = edits.refilled if "fill" in sent else edits.recounted

    def recount() -> None:
        wanted, was = number_in(sent.get("count") or "0"), number_in(sent.get("was") or "0")
        if wanted is None or was is None or wanted > MAX_SEATS + 1 or not role:
            raise RefusedError(f"Choose a number from 0 to {MAX_SEATS}.")
        more = wanted - was + {"more": 1, "fewer": -1}.get(sent.get("step", ""), 0)
        # All the counts on a page share its key.
        receipt = sent.get("key", "") and saving.mark([sent["key"], role, "fill" in sent, more])
        with suppress(saving.UsedKeyError):
            saving.change(saved, lambda setup: edit(setup, role, more), receipt)

    back = f"{saved.get_absolute_url()}#roles"
    if "q" in sent:
        query = urlencode({"q": sent["q"][:80], "last": role})
        back = f"{reverse('workshop_roles', args=[saved.key])}?{query}#last"
    return attempt(request, recount, back)


@form_page
@owners
def part(request: HttpRequest, saved: SavedSetup, name: str) -> HttpResponse:
    if name not in PARTS:
        raise Http404
    sent = request.POST if request.method == "POST" else None
    id_ = request.GET.get("id", "")[:MAX_ROLE_NAME]
    form = PARTS[name](sent, Draft(saved.setup), id_, request.GET.get("kind", ""))
    back = f"{saved.get_absolute_url()}#{form.section}".rstrip("#")
    if "remove" in request.POST:
        if not form.removal():
            return redirect(back)
        if not confirmed(request):
            return ask(request, form.removal(), request.get_full_path())
        return attempt(request, lambda: saving.change(saved, form.removed), back)
    if form.is_valid() and "preview" not in request.POST:
        try:
            saving.change(saved, form.saved_over, form.receipt)
        except RepeatedError as repeat:
            messages.info(request, str(repeat))
            return redirect(saved)
        except RefusedError as refusal:
            form.refuse(refusal)
        else:
            return redirect(back)
    context = {"saved": saved, "form": form, "back": back}
    return render(request, form.template, context, status=NOT_ACCEPTED if form.errors else 200)


@require_POST
@owners
def share(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    sharing = request.POST.get("sharing", "")
    return attempt(
        request, lambda: saving.share(saved, sharing), f"{saved.get_absolute_url()}#sharing"
    )


@require_POST
@private
def new_link(request: HttpRequest, key: str) -> HttpResponse:
    if saved := saving.formerly_at(user_of(request), key):
        return _has_a_new_link(request, saved)
    return _replace_link(request, key=key)


@owners
def _replace_link(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    if not confirmed(request):
        question = (
            f"Give {saved.name} a new link? The old one stops working for everyone, and in your"
            " other tabs. Games that use it, and copies of it, stay as they are."
        )
        return ask(request, question, f"{saved.get_absolute_url()}#sharing")
    saving.replace_link(saved)
    return _has_a_new_link(request, saved)


def _has_a_new_link(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    messages.success(request, "It has a new link. The old one no longer works.")
    return redirect(f"{saved.get_absolute_url()}#sharing")


@require_POST
@if_gone("workshop", "That setup is no longer among yours.")
@owners
def delete(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    if not confirmed(request):
        question = (
            f"Delete {saved.name} for good? Its link stops working. Games that use it, and copies"
            " of it, stay as they are."
        )
        return ask(request, question, saved.get_absolute_url())
    saved.delete()
    messages.success(request, "The setup is deleted.")
    return redirect("workshop")


@require_POST
@game_view
def from_game(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    require(viewer.owns)
    limits.spend("workshop", request)

    def open_draft() -> SavedSetup:
        if not viewer.game.in_signup:
            raise RefusedError("The game has already started.")
        return in_games.open_draft(user_of(request), viewer.game)

    return attempt(request, open_draft, reverse("host_settings", args=[viewer.game.slug]))


@require_POST
@owners
def to_game(request: HttpRequest, saved: SavedSetup) -> HttpResponse:
    try:
        if (game := in_games.game_for(saved)) is None:
            raise RefusedError("That game is no longer in sign-up, or no longer yours.")
        in_games.use_in_game(saved, game, confirmed=confirmed(request))
    except QuestionError as question:
        return ask(request, str(question), saved.get_absolute_url())
    except RefusedError as refusal:
        messages.error(request, str(refusal))
        return redirect(saved)
    messages.success(request, "The game now has this setup.")
    return redirect("host_settings", game.slug)

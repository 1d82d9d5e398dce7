"""Why someone went to a provider, and what follows when it has vouched for them."""

from dataclasses import dataclass
from typing import Literal, cast

from allauth.account.utils import perform_login
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from mafiasite.accounts import proof
from mafiasite.accounts.logins import links
from mafiasite.accounts.logins.links import Identity, LinkError
from mafiasite.accounts.models import User

Purpose = Literal["login", "claim", "link", "confirm"]


@dataclass(frozen=True, slots=True)
class Errand:
    purpose: Purpose
    # The page that they left, which tells them of any failure.
    back: str
    # Where a login ends, and the page on which a newcomer makes an account.
    next: str = ""
    signup: str = ""
    user_id: int | None = None


def finish(request: HttpRequest, errand: Errand, who: Identity) -> HttpResponse:
    try:
        if errand.user_id != request.user.pk:
            raise LinkError("You logged in or out meanwhile, so nothing was done.")
        if errand.purpose in {"login", "claim"}:
            return _enter(request, errand, who)
        user, name = cast("User", request.user), who.provider.name
        if errand.purpose == "link":
            links.link(user, who)
            messages.success(request, f"You can now log in with {name}.")
        elif who.owner() == user:
            proof.note(request, user)
            messages.success(request, f"{name} has confirmed that it is you. You can go on.")
        else:
            raise LinkError(f"That login at {name} is not linked to this account.")
    except LinkError as error:
        messages.error(request, str(error))
    return HttpResponseRedirect(errand.back)


def _enter(request: HttpRequest, errand: Errand, who: Identity) -> HttpResponse:
    user, name = who.owner(), who.provider.name
    if user is None:
        links.note_newcomer(request, who)
        return HttpResponseRedirect(errand.signup)
    if not user.is_active:
        reason = f" The reason: {user.ban_reason}" if user.ban_reason else ""
        raise LinkError(f"This account is banned.{reason}")
    if errand.purpose == "claim":
        raise LinkError(
            f"That login at {name} already has an account here, {user}. "
            "Ask the site’s staff to give it this name."
        )
    response: HttpResponse = perform_login(request, user, redirect_url=errand.next or None)
    proof.note(request, user)
    return response

"""Going to a provider, coming back, and a member's page of their ways to log in."""

from typing import Any, cast

from allauth.socialaccount.models import SocialAccount
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from mafiasite import limits
from mafiasite.accounts import known_browsers
from mafiasite.accounts.forms import SetPasswordForm
from mafiasite.accounts.logins import links
from mafiasite.accounts.logins.environment import Provider
from mafiasite.accounts.logins.errands import Errand
from mafiasite.accounts.models import User
from mafiasite.accounts.proof import ProvedForm

# In the address of a page that makes an account: use the provider's word, not a password.
THROUGH = "through"


@require_POST
def start(request: HttpRequest, slug: str) -> HttpResponse:
    provider = _provider(slug)
    limits.spend("login", request)
    back, then = _local(request, "back") or reverse("account_login"), _local(request, "next")
    if request.user.is_authenticated:
        if "confirm" not in request.POST:
            return HttpResponseRedirect(then or "/")
        return _leave(request, provider, Errand("confirm", back, user_id=request.user.pk))
    claim = request.POST.get("claim", "")
    if not (claim.isascii() and claim.replace("-", "").replace("_", "").isalnum()):
        claim = ""
    page = reverse("account_claim", args=[claim]) if claim else reverse("account_signup")
    asked = {THROUGH: slug, "next": then, "invitation": request.POST.get("invitation", "")[:100]}
    signup = f"{page}?{urlencode({name: value for name, value in asked.items() if value})}"
    return _leave(request, provider, Errand("claim" if claim else "login", back, then, signup))


@require_GET
def callback(request: HttpRequest, slug: str) -> HttpResponse:
    """A GET that writes, as OAuth demands. It acts only on what this session began by a POST."""
    provider = _provider(slug)
    limits.spend("login", request)
    from mafiasite.accounts.logins import handshake

    return handshake.finish(request, provider)


def _leave(request: HttpRequest, provider: Provider, errand: Errand) -> HttpResponse:
    from mafiasite.accounts.logins import handshake

    if (address := handshake.start(request, provider, errand)) is None:
        return HttpResponseRedirect(errand.back)
    # Not a redirect. `form-action` would have to list every host that the provider passes on to.
    response = render(request, "account/leaving.html", {"provider": provider, "address": address})
    response["Refresh"] = f"0; url={address}"
    return response


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def ways_in(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    if request.method == "POST":
        limits.spend("account", request)
    if "unlink" in request.POST:
        return _unlink(request, user)
    form = ProvedForm(request)
    if form.is_valid():
        errand = Errand("link", request.path, user_id=user.pk)
        return _leave(request, _provider(request.POST.get("link", "")), errand)
    offered = {provider.key: provider for provider in links.providers().values()}
    rows = SocialAccount.objects.filter(user=user).order_by("pk")
    linked = [(row, offered.pop(row.provider, None)) for row in rows]
    context: dict[str, Any] = {"form": form, "linked": linked, "offered": list(offered.values())}
    return render(request, "account/logins.html", context)


def _unlink(request: HttpRequest, user: User) -> HttpResponse:
    try:
        links.unlink(user, request.POST["unlink"].replace("\0", ""))
        messages.success(request, "That login no longer opens your account.")
    except links.LinkError as error:
        messages.error(request, str(error))
    return redirect("account_logins")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def set_password(request: HttpRequest) -> HttpResponse:
    user = cast("User", request.user)
    if user.has_usable_password():
        return redirect("account_change_password")
    if request.method == "POST":
        limits.spend("account", request)
    form = SetPasswordForm(request)
    if not form.is_valid():
        return render(request, "account/password_set.html", {"form": form})
    user.set_password(form.cleaned_data["password1"])
    user.save(update_fields=["password"])
    update_session_auth_hash(request, user)
    messages.success(request, f"You can now log in as {user} with that password.")
    response = redirect("account_settings")
    known_browsers.remember(request, response, user)
    return response


def _provider(slug: str) -> Provider:
    if (provider := links.providers().get(slug)) is None:
        raise Http404
    return provider


def _local(request: HttpRequest, field: str) -> str:
    path = request.POST.get(field, "")
    return path if path.isprintable() and url_has_allowed_host_and_scheme(path, None) else ""

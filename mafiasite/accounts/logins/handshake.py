"""allauth's exchange with a provider. Imported at the first such login, to spare memory."""

import logging
from dataclasses import asdict
from functools import partial
from typing import Any

import requests
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import app_settings
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base.constants import AuthError
from allauth.socialaccount.providers.discord.provider import DiscordProvider
from allauth.socialaccount.providers.discord.views import DiscordOAuth2Adapter
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from mafiasite.accounts.logins import errands, links
from mafiasite.accounts.logins.environment import DISCORD, Provider
from mafiasite.accounts.logins.errands import Errand
from mafiasite.patience import within

logger = logging.getLogger(__name__)

LONGEST_ID = 191  # What allauth's table holds.
# allauth lets these out when a provider's answer is late, or not of the shape that it expects.
_FAULTS = (OSError, LookupError, TypeError, ValueError, AttributeError)


def start(request: HttpRequest, provider: Provider, errand: Errand) -> str | None:
    """The provider's address for this visitor, or None once they have been told why not."""
    # Asked to confirm, a provider must not wave a browser through on its own cookie.
    prompt = "consent" if provider.slug == DISCORD else "login"
    asked = {"prompt": prompt} if errand.purpose == "confirm" else {}
    try:
        response = _allauths(request, provider).redirect(
            request, "login", data=asdict(errand), auth_params=asked
        )
    except _FAULTS as fault:
        messages.error(request, _explain(provider, fault))
        return None
    return str(response["Location"])


def finish(request: HttpRequest, provider: Provider) -> HttpResponse:
    exchange = _allauths(request, provider).get_oauth2_adapter(request)
    try:
        response: HttpResponse = OAuth2CallbackView.adapter_view(exchange)(request)
    except _FAULTS as fault:
        return _failed(request, _explain(provider, fault), None)
    return response


class Adapter(DefaultSocialAccountAdapter):
    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        found = (each for each in links.providers().values() if provider in {each.slug, each.key})
        return _allauths(request, next(found))

    def get_requests_session(self) -> Any:
        # A provider that hangs must not hold the connections that votes need.
        if not connection.in_atomic_block:
            connection.close()
        session = super().get_requests_session()  # type: ignore[no-untyped-call]
        session.hooks["response"].append(lambda reply, **_: reply.raise_for_status())
        ask, seconds = session.request, 2 * app_settings.REQUESTS_TIMEOUT
        session.request = lambda *args, **options: within(seconds, partial(ask, *args, **options))
        return session

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        account, slug = sociallogin.account, sociallogin.provider.app.settings["slug"]
        who = links.Identity(slug, account.uid, account.extra_data["name"])
        errand = Errand(**sociallogin.state["data"])
        raise ImmediateHttpResponse(errands.finish(request, errand, who))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Any = None,
        extra_context: Any = None,
    ) -> None:
        ours, state = links.providers()[provider.app.settings["slug"]], extra_context.get("state")
        if state is None:
            text = f"That login at {ours.name} has expired, or was begun in another browser."
        elif error == AuthError.CANCELLED:
            text = f"The login at {ours.name} was cancelled or denied, so nothing was done."
        else:
            text = _explain(ours, exception)
        raise ImmediateHttpResponse(_failed(request, text, state and state["data"]["back"]))


def _failed(request: HttpRequest, text: str, back: str | None) -> HttpResponse:
    messages.error(request, text)
    usual = "account_logins" if request.user.is_authenticated else "account_login"
    return HttpResponseRedirect(back or reverse(usual))


def _explain(provider: Provider, fault: Exception | None) -> str:
    reply = fault.response if isinstance(fault, requests.HTTPError) else None
    status = 0 if reply is None else reply.status_code
    # Not the fault's own text, which can quote a token.
    cause = f"HTTP {status}" if status else type(fault).__name__ if fault else "it sent no code"
    logger.warning("A login through %s failed: %s", provider.name, cause)
    if status == 429:
        return f"{provider.name} is getting too many requests. Try again in a few minutes."
    if status >= 500 or isinstance(
        fault, requests.ConnectionError | requests.Timeout | TimeoutError
    ):
        return f"{provider.name} is not answering. Try again in a few minutes."
    return f"The login at {provider.name} did not work. If it fails again, tell the site’s staff."


def _allauths(request: HttpRequest, provider: Provider) -> Any:
    kind = _Discord if provider.slug == DISCORD else _OpenID
    app = SocialApp(
        provider=kind.id,
        provider_id=provider.key,
        name=provider.name,
        client_id=provider.client_id,
        secret=provider.secret,
        settings={"slug": provider.slug, "server_url": provider.issuer},
    )
    return kind(request, app=app)


class _OurCallback:
    def get_callback_url(self, request: HttpRequest, app: SocialApp) -> str:
        return request.build_absolute_uri(reverse("login_callback", args=[app.settings["slug"]]))


class _DiscordExchange(_OurCallback, DiscordOAuth2Adapter):
    pass


class _OpenIDExchange(_OurCallback, OpenIDConnectOAuth2Adapter):
    pass


class _Discord(DiscordProvider):
    """Like `_OpenID`, it asks for no email address, and keeps only an id and a name."""

    oauth2_adapter_class = _DiscordExchange

    def get_default_scope(self) -> list[str]:
        return ["identify"]

    def extract_uid(self, data: Any) -> str:
        return _checked_id(data["id"])

    def extract_extra_data(self, data: Any) -> dict[str, str]:
        return _named(data.get("global_name") or data.get("username"))


class _OpenID(OpenIDConnectProvider):
    oauth2_adapter_class = _OpenIDExchange
    pkce_enabled_default = True

    def get_default_scope(self) -> list[str]:
        return ["openid", "profile"]

    def extract_uid(self, data: Any) -> str:
        if data["id_token"]["sub"] != data["userinfo"]["sub"]:
            raise ValueError("The token and the profile are of different people.")
        return _checked_id(data["id_token"]["sub"])

    def extract_extra_data(self, data: Any) -> dict[str, str]:
        return _named(data["userinfo"].get("preferred_username") or data["userinfo"].get("name"))


def _checked_id(given: object) -> str:
    """allauth would turn a null into "None", and so give all such people one account."""
    if not (isinstance(given, str) and given.isprintable() and 0 < len(given) <= LONGEST_ID):
        raise ValueError("The provider gave no usable id.")
    return given


def _named(name: object) -> dict[str, str]:
    return {"name": "".join(filter(str.isprintable, str(name or "")[:100]))}

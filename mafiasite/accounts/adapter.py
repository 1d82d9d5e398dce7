"""Where django-allauth meets our names and our limits."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from mafiasite import limits
from mafiasite.accounts import invitations, known_browsers, verification
from mafiasite.accounts.models import User
from mafiasite.accounts.names import name_key, normalize_name, validate_name


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": "That name and password do not match an active account.",
        "enter_current_password": "That is not your current password.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        validate_name(username)
        if not shallow and (refusal := User.objects.why_taken(username)):
            raise ValidationError(refusal)
        return normalize_name(username)

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return invitations.admits(request.GET.get("invitation", ""))

    def pre_login(self, request: HttpRequest, user: Any, **details: Any) -> HttpResponse | None:
        if verification.keeps_out(user):
            request.session.cycle_key()
            request.session[verification.WAITING] = [user.pk, user.get_session_auth_hash()]
            # They may be logging in to follow their link, which lies under the waiting page.
            page, wanted = reverse("account_waiting"), details.get("redirect_url") or ""
            return redirect(wanted if wanted.startswith(page) else page)
        return super().pre_login(request, user, **details)

    def post_login(self, request: HttpRequest, user: Any, **details: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **details)
        known_browsers.remember(request, response, user)
        return response

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        typed = credentials.get("username", "")
        account = User.objects.named(typed).first()
        counts = _spend_a_try(request, account, typed)
        if user := super().authenticate(request, **credentials):
            for limit, who in counts.items():
                limits.refund(limit, who)
            return user
        reason = account.ban_reason if account and not account.is_active else ""
        # Only to someone with the password: a ban's reason is not for strangers.
        if account and reason and account.check_password(credentials.get("password", "")):
            raise ValidationError(f"This account is banned. The reason: {reason}")
        return None

    def set_password(self, user: Any, password: str) -> None:
        super().set_password(user, password)
        # Whoever has just reset a forgotten password has often used up their tries.
        limits.forget("wrong_password_name", user.username_key)
        if self.request:
            limits.forget(
                "wrong_password", f"{limits.address_of(self.request)} {user.username_key}"
            )

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_settings")


def _spend_a_try(request: HttpRequest, account: User | None, typed: str) -> dict[str, str]:
    """Returns the counts that the right password gets back."""
    if account and (browser := known_browsers.counted_as(request, account)):
        limits.spend("wrong_password", browser)
        limits.spend("login", limits.visitor(account.pk, ""))
        return {"wrong_password": browser}
    name, address = account.username_key if account else name_key(typed), limits.address_of(request)
    # Names are public. In this order, one stranger uses up only their own tries at a name.
    counts = {
        "wrong_password_address": address,
        "wrong_password": f"{address} {name}",
        "wrong_password_name": name,
    }
    for limit, who in counts.items():
        limits.spend(limit, who)
    return counts

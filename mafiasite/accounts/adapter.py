"""Where django-allauth meets our names and our optional mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from mafiasite import limits
from mafiasite.accounts import invitations, mailing, verification
from mafiasite.accounts.models import User
from mafiasite.accounts.names import name_key, normalize_name, validate_name
from mafiasite.address import site_url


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
            return redirect("account_waiting")
        return super().pre_login(request, user, **details)

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        name, address = name_key(credentials.get("username", "")), limits.address_of(request)
        # Names are public. In this order, one stranger uses up only their own tries at a name.
        counts = {
            "wrong_password_address": address,
            "wrong_password": f"{address} {name}",
            "wrong_password_name": name,
        }
        for limit, who in counts.items():
            limits.spend(limit, who)
        user = super().authenticate(request, **credentials)
        if user:
            for limit, who in counts.items():
                limits.refund(limit, who)
            return user
        banned = User.objects.named(name).filter(is_active=False).exclude(ban_reason="").first()
        # Only to someone with the password: a ban's reason is not for strangers.
        if banned and banned.check_password(credentials.get("password", "")):
            raise ValidationError(f"This account is banned. The reason: {banned.ban_reason}")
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

    def get_reset_password_from_key_url(self, key: str) -> str:
        # Not built from the request, whose Host header the person asking chooses.
        user_id, _, token = key.partition("-")
        return site_url() + reverse("account_reset_password_from_key", args=[user_id, token])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Telling of a failure here would tell a stranger that the address has an account.
        self.try_mail(template_prefix, email, context)

    def try_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> bool:
        if not settings.MAIL_ENABLED:
            return False
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            mailing.report(error)
            return False
        return True

"""For changes that an open laptop must not be enough for.

The proof is the account's password or, if it has none, a fresh login through its provider.
"""

from typing import Any, cast

from django import forms
from django.http import HttpRequest
from django.utils import timezone

from mafiasite.accounts.models import User

FRESH_SECONDS = 10 * 60
_NOTE = "proved"


def note(request: HttpRequest, user: User) -> None:
    request.session[_NOTE] = [user.pk, timezone.now().timestamp()]


def is_fresh(request: HttpRequest) -> bool:
    user_id, at = request.session.get(_NOTE, (0, 0))
    return bool(user_id == request.user.pk and timezone.now().timestamp() - at < FRESH_SECONDS)


class ProvedForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )
    wrong_password = "That is not your password."  # noqa: S105

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **options)
        self.request, self.user = request, cast("User", request.user)
        if not self.user.has_usable_password():
            del self.fields["password"]

    def needs_proof(self) -> bool:
        return True

    def clean(self) -> None:
        if "password" in self.errors or not self.needs_proof():
            return
        if "password" not in self.fields:
            if not is_fresh(self.request):
                self.add_error(None, "First confirm that it is you, with the button above.")
        elif not self.user.check_password(self.cleaned_data["password"]):
            self.add_error("password", self.wrong_password)

"""The one-time link by which the operator of a new site makes its first admin.

Its code follows a `#`, which no browser sends, so no proxy's log can hold it.
"""

import secrets
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.password_validation import validate_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from mafiasite.accounts import known_browsers
from mafiasite.accounts.forms import NEW_PASSWORD, TIME_ZONE_HELP
from mafiasite.accounts.models import User
from mafiasite.accounts.time_zones import time_zone_choices
from mafiasite.address import site_url
from mafiasite.models import FirstAdminKey


def link() -> str | None:
    """The same in every process and after a restart, until there is an admin."""
    if _has_admin():
        return None
    key, _ = FirstAdminKey.objects.get_or_create(pk=1, defaults={"salt": secrets.token_hex(16)})
    return f"{site_url()}{reverse('first_admin')}#{_code(key)}"


def open_key() -> FirstAdminKey | None:
    key = FirstAdminKey.objects.first()
    return None if key is None or _has_admin() else key


def end_link(instance: User, update_fields: frozenset[str] | None, **_: Any) -> None:
    """However an admin came to be, the link must not come back to life when they leave."""
    if instance.is_staff and (update_fields is None or "is_staff" in update_fields):
        FirstAdminKey.objects.all().delete()


def _has_admin() -> bool:
    return User.objects.filter(is_staff=True).exists()


def _code(key: FirstAdminKey) -> str:
    return salted_hmac("first admin", key.salt, algorithm="sha256").hexdigest()[:32]


class FirstAdminForm(forms.Form):
    # So named that no error page hands it back.
    link_password = forms.CharField(
        label="Code",
        help_text="What follows the # in the link that the server printed.",
        widget=forms.TextInput(attrs={"data-from-link": True, "autocomplete": "off"}),
    )
    username = forms.CharField(
        label="Your name",
        help_text="You can play under it too: an admin sees no game’s secrets.",
        widget=forms.TextInput(attrs={"autocomplete": "username"}),
    )
    password1 = forms.CharField(
        label="Password",
        strip=False,
        help_text=NEW_PASSWORD[1],
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    password2 = forms.CharField(
        label="Password again",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    time_zone = forms.ChoiceField(
        choices=time_zone_choices, help_text=TIME_ZONE_HELP, initial="UTC"
    )

    def __init__(self, key: FirstAdminKey, data: Any = None) -> None:
        super().__init__(data)
        self.key = key
        if not self.is_bound:
            self.fields["time_zone"].widget.attrs["data-guess-time-zone"] = True

    def clean_link_password(self) -> str:
        code: str = self.cleaned_data["link_password"].rpartition("#")[2]
        if not constant_time_compare(code, _code(self.key)):
            raise forms.ValidationError("That is not the code. Copy the whole link again.")
        return code

    def clean_username(self) -> str:
        # Without the code, it does not tell which names are taken.
        stranger = "link_password" not in self.cleaned_data
        return str(get_adapter().clean_username(self.cleaned_data["username"], shallow=stranger))

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise forms.ValidationError("The two passwords differ.")
        return again

    @transaction.atomic
    def save(self) -> User | None:
        """Of two who send it at once, only one deletes the key."""
        if not FirstAdminKey.objects.filter(salt=self.key.salt).delete()[0]:
            return None
        sent = self.cleaned_data
        return User.objects.create_superuser(
            sent["username"], password=sent["password1"], time_zone=sent["time_zone"]
        )


def make_first_admin(request: HttpRequest) -> HttpResponse:
    if (key := open_key()) is None:
        return _used(request)
    form = FirstAdminForm(key, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return render(request, "account/first_admin.html", {"form": form})
    if (user := form.save()) is None:
        return _used(request)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    messages.success(request, f"You are this site’s admin, {user}. Now make it yours.")
    response = redirect("admin:branding_branding_changelist")
    known_browsers.remember(request, response, user)
    return response


def _used(request: HttpRequest) -> HttpResponse:
    if request.user.is_staff:  # A second tap, or Back.
        return redirect("admin:index")
    return render(request, "account/first_admin_used.html", status=410)

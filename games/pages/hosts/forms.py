"""Inviting a co-host, and handing a game over."""

from typing import Any

from django import forms

from mafiasite.accounts.names import MAX_LENGTH


class ReasonField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label="Reason", max_length=200, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class CohostForm(forms.Form):
    done = "They are invited, and become a co-host once they accept."

    name = forms.CharField(
        label="Co-host's name",
        max_length=MAX_LENGTH,
        help_text="Every co-host can post as the host, prod, strike filler, warn, and hide public"
        " posts.",
    )
    runs_clock = forms.BooleanField(
        label="Runs the clock",
        required=False,
        initial=True,
        help_text="Can pause, extend and end phases, call a draw and abandon the game.",
    )
    sees_secrets = forms.BooleanField(
        label="Sees the secrets",
        required=False,
        help_text="Reads every role and chat, replaces or excuses players, and can repair the game."
        " They can never play in it.",
    )


class HandoverForm(forms.Form):
    done = "They have been asked. The game stays yours until they accept."

    name = forms.CharField(label="New host's name", max_length=MAX_LENGTH)
    stay = forms.BooleanField(label="I stay on as a co-host", required=False)


class StaffHandoverForm(forms.Form):
    name = forms.CharField(label="New host's name", max_length=MAX_LENGTH)
    reason = ReasonField(help_text="Posted in the game's thread, with your name.")

"""The dashboard's own form."""

from django import forms


class NoticeForm(forms.Form):
    done = "Your notice is in the thread."

    text = forms.CharField(
        label="Notice",
        widget=forms.Textarea({"rows": 3}),
        help_text="Everyone can read it, by day or night. Markdown works.",
    )

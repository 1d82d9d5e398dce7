from typing import Any

from django import forms

from mafiasite.accounts import names
from mafiasite.accounts.members.name_lists import read_names
from mafiasite.accounts.models import Claim
from rules_engine import UnplayableError
from rules_engine.library.files import MAX_BYTES, decode


class NameListForm(forms.Form):
    names = forms.CharField(
        required=False,
        strip=False,
        help_text="One on each line, or a table with a column headed “name” or “username”.",
        widget=forms.Textarea(attrs={"rows": 12, "cols": 60}),
    )
    file = forms.FileField(label="Or a file", required=False, help_text="CSV or text, up to 1 MB.")

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        text, file = self.cleaned_data["names"], self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise forms.ValidationError("Either paste the names or choose a file.")
        if file and file.size > MAX_BYTES:
            raise forms.ValidationError("That file is larger than 1 MB.")
        try:
            return {"listed": read_names(decode(file.read()) if file else text)}
        except UnplayableError as error:
            raise forms.ValidationError(f"That file cannot be read: {error}.") from None


class RenameForm(forms.Form):
    # Or the browser would demand `release` even after another name had been typed.
    use_required_attribute = False

    name = forms.CharField(label="New name", max_length=names.MAX_LENGTH)
    hide_old = forms.BooleanField(
        label="Leave the old name off their profile",
        required=False,
        help_text="For an offensive name. It stays on the posts that they have made.",
    )
    release = forms.BooleanField(
        label="The new name is held, and this is the member whom it is held for", required=False
    )

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        key = names.name_key(data.get("name", "")).replace("\0", "") if data else ""
        if Claim.objects.filter(name_key=key).exists():
            self.fields["release"].required = True
            self.fields["release"].error_messages["required"] = "That name is held for a member."
        else:
            del self.fields["release"]


class SuspensionForm(forms.Form):
    days = forms.IntegerField(label="For how many days", min_value=1, max_value=3650, initial=14)
    reason = forms.CharField(
        max_length=300,
        help_text="Only they and staff see it.",
        widget=forms.Textarea(attrs={"rows": 3, "cols": 60}),
    )

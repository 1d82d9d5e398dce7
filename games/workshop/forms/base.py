"""What the forms share: each edits one part of a setup, and notices if another tab has too."""

from typing import Any, ClassVar

import tomli_w
from django import forms
from django.core.exceptions import ValidationError

from games.core.refusals import FieldError, RefusedError, RepeatedError
from games.workshop.draft import Draft
from games.workshop.saving import UsedKeyError, form_key, mark
from rules_engine.rules.additions import is_text
from rules_engine.rules.base import Data
from rules_engine.rules.setup import Setup


class TextField(forms.CharField):
    def __init__(self, label: str, longest: int, *, rows: int = 0, **kwargs: Any) -> None:
        widget = (
            forms.Textarea({"rows": rows}) if rows else forms.TextInput({"autocomplete": "off"})
        )
        kwargs = {"required": False, "widget": widget} | kwargs
        super().__init__(label=label, max_length=longest, **kwargs)

    def to_python(self, value: Any) -> str:
        try:
            return is_text((super().to_python(value) or "").replace("\r\n", "\n"))
        except ValueError:
            raise ValidationError("It holds a control character. Please retype it.") from None


class KeyedForm(forms.Form):
    """Its key shows that it was sent before, even if it has been mended since."""

    key = forms.SlugField(required=False, max_length=40, initial=form_key, widget=forms.HiddenInput)

    def refuse(self, refusal: RefusedError) -> None:
        if isinstance(refusal, UsedKeyError):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["key"] = form_key()
        self.add_error(refusal.field if isinstance(refusal, FieldError) else None, str(refusal))


class PartForm(KeyedForm):
    title: str
    # The section of the editor to go back to.
    section: ClassVar[str] = ""
    template: ClassVar[str] = "workshop/part.html"
    lead = ""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, draft: Draft, id_: str = "", kind: str = "") -> None:
        super().__init__(None if data is None else data.copy())
        self.draft, self.id, self.kind = draft, id_, kind
        # What another tab has made of this part, once that is known.
        self.theirs = ""
        self.prepare()
        self.initial["seen"] = mark(self.held(draft.setup))

    def prepare(self) -> None:
        """Sets the fields and their first values."""

    def held(self, setup: Setup) -> dict[str, Any]:
        """This part as the setup has it: empty if it has none."""
        raise NotImplementedError

    def applied(self, setup: Setup) -> Setup:
        raise NotImplementedError

    def is_added(self, setup: Setup) -> bool:
        """Whether the setup already has the very part that this form would add."""
        return False

    @property
    def receipt(self) -> str:
        """Only an addition needs one: a second change to a part is noticed by `seen`."""
        return "" if self.held(self.draft.setup) else self.cleaned_data["key"]

    def removal(self) -> str:
        """What deleting this part would do, if it can be deleted."""
        return ""

    def removed(self, setup: Setup) -> Setup:
        raise NotImplementedError

    def saved_over(self, setup: Setup) -> Setup:
        """Refuses once if the part is no longer as the page showed it. Other parts may differ."""
        held = self.held(setup)
        if not held and self.is_added(setup):
            raise RepeatedError(
                "The setup has that already, so it was not added again. A second one needs"
                " another name."
            )
        if self.data.get("seen") == mark(held) or (held and self.applied(setup) == setup):
            return self.applied(setup)
        self.data["seen"] = mark(held)  # type: ignore[index]
        self.theirs = tomli_w.dumps(held)
        raise RefusedError(
            "Not saved yet: this was changed in another tab, or by an earlier Save. Save again to"
            " replace that with yours."
            if held
            else "Not saved yet: this was changed or deleted in another tab, or by an earlier Save."
            " Save again to add yours to what is there now."
        )


def dumped(part: Data | None) -> dict[str, Any]:
    return part.model_dump(mode="json", exclude_defaults=True) if part else {}


def offer(field: Any, choices: list[Any], current: str = "") -> None:
    """What a file said stays a choice, so that opening a form changes nothing by itself."""
    field.choices = choices
    if current and not field.valid_value(current):
        field.choices = [*choices, (current, current.replace("_", " ")[:80])]

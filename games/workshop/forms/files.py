"""A setup as a file: uploaded, pasted, or edited as text."""

import re
from contextlib import suppress
from typing import Any

from django import forms

from games.core.refusals import RefusedError
from games.play.start.setups import BUDGET
from games.workshop import saving
from games.workshop.checking import shortened
from games.workshop.forms.base import KeyedForm, PartForm
from rules_engine import UnplayableError
from rules_engine.library.checked import read_dealer
from rules_engine.library.exports import setup_as_toml
from rules_engine.library.files import MAX_BYTES, parse, read_bytes, text_of
from rules_engine.rules.setup import Setup


def _text_field(label: str) -> forms.CharField:
    attrs = {"rows": 14, "spellcheck": "false", "autocapitalize": "off", "class": "source"}
    return forms.CharField(label=label, required=False, strip=False, widget=forms.Textarea(attrs))


class Reading(KeyedForm):
    """Faults keep the file from being saved, unless the user then asks for it as a draft."""

    setup: Setup | None = None
    # Each with the line that it is about, if it has one.
    faults: tuple[tuple[str, str], ...] = ()

    def read(self, raw: bytes) -> None:
        try:
            self.setup = read_dealer(raw, budget=BUDGET).setup
        except UnplayableError as error:
            with suppress(UnplayableError, RefusedError):
                self.setup = saving.storable(parse(Setup, read_bytes(raw)))[0]
            if self.setup and self.data.get("draft"):
                return
            lines = readable_text(raw).split("\n")
            self.faults = tuple((fault, _quoted(fault, lines)) for fault in shortened(error))
            self.add_error("text", "Nothing was saved. The faults are listed above.")


class ImportForm(Reading):
    file = forms.FileField(
        label="A TOML or JSON file",
        required=False,
        allow_empty_file=True,
        help_text="Up to 1 MB and 100 seats. If you choose one, the text below is not used.",
    )
    text = _text_field("Or paste it")

    def __init__(self, data: Any = None, files: Any = None) -> None:
        super().__init__(None if data is None else data.copy(), files)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("file") is not None:
            raw = data["file"].read(MAX_BYTES + 1)
            # A browser never fills in a file field again, so the file comes back as text.
            if text := readable_text(raw):
                self.data["text"] = text  # type: ignore[index]
            self.read(raw)
        elif data.get("text", "").strip():
            self.read(_as_saved(data["text"]))
        elif not self.errors:
            self.add_error("text", "Choose a file, or paste one.")
        return data


class TextForm(Reading, PartForm):
    title = "Edit as text"
    template = "workshop/text.html"

    text = _text_field("The setup, as TOML or JSON")

    def prepare(self) -> None:
        self.initial = {"text": setup_as_toml(self.draft.setup)}

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.read(_as_saved(self.cleaned_data["text"]))
        return self.cleaned_data

    def held(self, setup: Setup) -> dict[str, Any]:
        return setup.model_dump(mode="json", exclude_defaults=True)

    def applied(self, setup: Setup) -> Setup:
        return self.setup or setup


def readable_text(raw: bytes) -> str:
    try:
        return text_of(raw).replace("\0", "\N{REPLACEMENT CHARACTER}")
    except UnplayableError:
        return ""


def _as_saved(text: str) -> bytes:
    """A browser sends two bytes for each line's end, which must not count against the limit."""
    return text.replace("\r\n", "\n").encode()


def _quoted(fault: str, lines: list[str]) -> str:
    found = re.match(r"line (\d+):", fault)
    return lines[int(found[1]) - 1].strip()[:200] if found and int(found[1]) <= len(lines) else ""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict

from games.access import Viewer
from games.models import Player
from games.play.seats.holders import with_earlier_names
from games.reading import phases, words
from games.reading.models import Read
from games.reading.search import HOST, Search

LONGEST_QUERY = 200
LONGEST_NOTE = 4000


class FindForm(forms.Form):
    q = forms.CharField(
        label="Words",
        required=False,
        max_length=LONGEST_QUERY,
        widget=forms.TextInput({"type": "search"}),
        help_text='Finds posts with all of them. Put a phrase in "quotes".',
        error_messages={"max_length": f"Search for at most {LONGEST_QUERY} characters."},
    )
    seat = forms.MultipleChoiceField(
        label="By",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "This game has no such player. Choose from the list."},
    )
    phase = forms.ChoiceField(
        label="When",
        required=False,
        error_messages={"invalid_choice": "This game has had no such phase."},
    )
    room = forms.ChoiceField(label="Where", required=False)

    def __init__(self, viewer: Viewer, data: QueryDict) -> None:
        super().__init__(data, auto_id="find-%s")
        self.authors = {str(p.seat): with_earlier_names(p) for p in viewer.table.players}
        self.authors[HOST] = "The host"
        times = {"": "Any time"} | {p.key: p.title for p in phases.phase_names(viewer.game)}
        if viewer.game.finished:
            times[phases.AFTER] = phases.AFTER_TITLE
        keys = dict.fromkeys([viewer.main_room, *viewer.rooms])
        rooms = {key: viewer.rooms[key].title for key in keys}
        for name, choices in (("seat", self.authors), ("phase", times), ("room", rooms)):
            field = self.fields[name]
            if isinstance(field, forms.ChoiceField):
                field.choices = list(choices.items())

    def clean_q(self) -> list[str]:
        terms = words.terms_in(self.cleaned_data["q"])
        if self.cleaned_data["q"] and not terms:
            raise ValidationError("There is nothing to look for in that. Type a word.")
        return terms

    def search(self) -> Search:
        data = self.cleaned_data
        return Search(data["q"], data["seat"], data["phase"])


class MomentForm(forms.Form):
    at = forms.IntegerField(
        label="Tally as of post",
        required=False,
        widget=forms.TextInput({"inputmode": "numeric"}),
        error_messages={"invalid": "Type the number of a post, such as 12."},
    )

    def __init__(self, data: QueryDict, latest_post: int) -> None:
        super().__init__(data, auto_id="votes-%s")
        self.latest_post = latest_post

    def clean_at(self) -> int | None:
        number: int | None = self.cleaned_data["at"]
        if number is not None and not 0 < number <= self.latest_post:
            raise ValidationError(f"The thread has no such post. Its last is #{self.latest_post}.")
        return number


class NoteField(forms.CharField):
    """Without `maxlength`, by which a browser would cut a pasted note short and not say so."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 2}), **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def validate(self, value: str) -> None:
        if len(value) > LONGEST_NOTE:
            raise ValidationError(
                f"A note holds {LONGEST_NOTE:,} characters, and this one has {len(value):,}."
            )


class BookmarkForm(forms.Form):
    note = NoteField(label="Note (optional)")


class ReadForm(forms.Form):
    """It carries what it first showed, so that an old tab saves only what was changed in it."""

    lean = forms.ChoiceField(
        required=False,
        choices=[("", "No read"), *Read.Lean.choices],
        show_hidden_initial=True,
        error_messages={"invalid_choice": "Choose a read from the list."},
    )
    note = NoteField(show_hidden_initial=True)

    def __init__(self, player: Player, read: Read | None, data: QueryDict | None) -> None:
        initial = {"lean": read.lean, "note": read.note} if read else {}
        super().__init__(data, initial=initial, prefix=f"seat-{player.seat}")
        self.player = player
        self.fields["lean"].widget.attrs["aria-label"] = f"Read on {player.name}"
        self.fields["note"].widget.attrs |= {
            "aria-label": f"Notes on {player.name}",
            "placeholder": "Notes",
        }

    def changes(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.changed_data}

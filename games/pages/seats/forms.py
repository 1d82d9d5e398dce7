from django import forms
from django.http import QueryDict

from games.access import Viewer
from games.play.seats.open_seats import seats_in_play
from games.play.spectators.gallery import pen_pals


class SeatForm(forms.Form):
    done = "The seat has its new player, and the thread has been told."

    seat = forms.TypedChoiceField(
        coerce=int, error_messages={"invalid_choice": "Choose a seat that is still in play."}
    )
    newcomer = forms.CharField(
        label="New player's username",
        max_length=150,
        help_text="Ask them first: they get the seat at once.",
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    def __init__(self, viewer: Viewer, data: QueryDict | None = None) -> None:
        super().__init__(data)
        seats = sorted(seats_in_play(viewer.table), key=lambda player: not player.open_since)
        labels = [(p.seat, f"{p.name} (open)" if p.open_since else p.name) for p in seats]
        _offer(self.fields["seat"], "Choose a seat", labels)


class MessageForm(forms.Form):
    done = "Your message is sent."

    to = forms.TypedChoiceField(
        coerce=int, error_messages={"invalid_choice": "Choose another living player."}
    )
    text = forms.CharField(label="Message", widget=forms.Textarea({"rows": 3}))

    def __init__(self, viewer: Viewer, data: QueryDict | None = None) -> None:
        super().__init__(data)
        _offer(self.fields["to"], "Choose a player", [(p.seat, p.name) for p in pen_pals(viewer)])


def _offer(field: forms.Field, prompt: str, seats: list[tuple[int, str]]) -> None:
    if isinstance(field, forms.ChoiceField):
        field.choices = [("", prompt), *seats]

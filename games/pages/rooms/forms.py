from typing import Any

from django import forms

from games.access.made_rooms import HOURS
from games.pages.rulings.forms import RepairForm
from games.play.rooms.making import MAX_TITLE, Plan
from games.table import Table


class RoomForm(RepairForm):
    button, done = "Make the room…", "The room is made, and its members have been told."

    room_name = forms.CharField(
        label="Name", max_length=MAX_TITLE, help_text="Members see it on its tab."
    )
    seats = forms.TypedMultipleChoiceField(
        label="Members", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    hours = forms.ChoiceField(
        label="Members can write",
        choices=list(HOURS.items()),
        help_text="They can read it at any time.",
    )
    with_dead = forms.BooleanField(
        label="The dead stay in this room",
        required=False,
        help_text="As for a medium. Otherwise a member who dies loses it until the game is over.",
    )

    def __init__(self, table: Table, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        seats: Any = self.fields["seats"]
        seats.choices = [(p.seat, p.name if p.alive else f"{p.name} (dead)") for p in table.players]

    @property
    def plan(self) -> Plan:
        sent = self.cleaned_data
        return Plan(
            " ".join(sent["room_name"].split()), sent["seats"], sent["hours"], sent["with_dead"]
        )


class ChangeRoomForm(RoomForm):
    button, done = "Save the room", "The room is changed."

    with_history = forms.BooleanField(
        label="Those who join now can read what was said before",
        required=False,
        help_text="Otherwise they read only what is said from now on.",
    )

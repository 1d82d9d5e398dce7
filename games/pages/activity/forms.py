from django import forms

from games.pages.frame.lengths import LengthField


class AbsenceForm(forms.Form):
    done = "Your absence is noted. Everyone can see it in the list of players."

    length = LengthField(
        label="For how long",
        needs_unit=True,
        widget=forms.TextInput({"placeholder": "24 h"}),
    )
    starts_in = LengthField(
        label="Starting in",
        help_text="Leave it empty to start now.",
        needs_unit=True,
        required=False,
    )

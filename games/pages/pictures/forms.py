"""What the forms that take a picture share."""

from django import forms

from games.pictures.limits import CHOOSER, MB, MOST_BYTES


def picture_field(label: str, note: str = "") -> forms.FileField:
    """It only draws the chooser and its faults. `sent_picture` reads the file."""
    formats = f"JPEG, PNG, GIF, WebP, HEIC or AVIF, up to {MOST_BYTES // MB} MB."
    return forms.FileField(
        label=label, required=False, help_text=f"{formats} {note}", widget=forms.FileInput(CHOOSER)
    )

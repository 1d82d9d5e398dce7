from typing import Any

from django import forms

from games.access import Viewer
from games.play.votes.nicknames import MAX_LENGTH


class NicknameForm(forms.Form):
    done = "The nickname is in the list of players."

    nickname = forms.CharField(max_length=MAX_LENGTH)

    def __init__(self, viewer: Viewer, *args: Any) -> None:
        super().__init__(*args)
        players = [viewer.player] if viewer.player else viewer.table.players
        self.fields["seat"] = forms.TypedChoiceField(
            label="Player",
            coerce=int,
            choices=[(player.seat, player.name) for player in players],
            initial=players[0].seat,
            widget=forms.HiddenInput if viewer.player else None,
        )
        self.order_fields(["seat", "nickname"])

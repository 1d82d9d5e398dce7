"""The forms of the repair pages. `title` heads one, `button` sends it, and `done` follows it."""

from typing import Any

from django import forms

from games.pages.frame.lengths import LengthField
from games.play.rulings.roles_on_offer import roles_on_offer
from games.play.votes.votes import choice_of
from games.table import Table
from rules_engine import State
from rules_engine.ballots import Ballot
from rules_engine.offers import Offer
from rules_engine.rules.setup import Setup

PASS = "pass"  # noqa: S105
_UNCHOSEN = [("", "Choose")]


def _text(label: str, most: int, help_text: str = "", *, required: bool = True) -> forms.CharField:
    widget = forms.Textarea({"rows": 3}) if required else forms.TextInput()
    return forms.CharField(
        label=label, max_length=most, help_text=help_text, required=required, widget=widget
    )


class RepairForm(forms.Form):
    title = button = done = note = ""
    destructive = False


class ModkillForm(RepairForm):
    title, button, done = "Modkill", "Modkill…", "The modkill is done, and in the thread."
    note = "It is for breaking the rules. For a death in the story, kill them under Rulings."
    destructive = True

    reason = _text("Reason (optional)", 300, "Everyone sees it.", required=False)
    may_win = forms.BooleanField(label="They can still share their side's win", required=False)


class ReviveForm(RepairForm):
    title, button, done = "Revive", "Revive…", "The seat is alive again."
    note = "It keeps its role, its results and its spent shots."


class RoleForm(RepairForm):
    title, button, done = "Change the role", "Change it…", "The role is changed."
    note = "Only the seat and its teams, old and new, are told."

    role = forms.ChoiceField(label="New role")

    def __init__(self, state: State, setup: Setup, seat: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups = roles_on_offer(state.rules, setup, but=state.seats[seat].role)
        choices: list[Any] = [*_UNCHOSEN, *groups.items()]
        self.fields["role"] = forms.ChoiceField(label="New role", choices=choices)


class ResultForm(RepairForm):
    title, button, done = "Send a private result", "Send it…", "The result is on their role card."

    text = _text("Result", 1000, "Plain text. It stays among the results on their role card.")


class WarnForm(RepairForm):
    title, button, done = "Warn", "Warn…", "The warning is given."

    text = _text("What it is for", 1000)
    public = forms.BooleanField(label="Post it in the thread too", required=False)


class VoteForm(RepairForm):
    title, button, done = "Enter a vote", "Enter it…", "The vote is entered."

    def __init__(self, table: Table, ballot: Ballot, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        where = "Only they are told" if ballot.secret else "The thread shows"
        self.note = f"{where} that you entered it."
        choices = [(choice_of(t), table.narrator.candidate(t)) for t in ballot.candidates]
        self.fields["choice"] = forms.ChoiceField(label="Vote for", choices=_UNCHOSEN + choices)


class ActionForm(RepairForm):
    button, done = "Enter it…", "The action is entered."

    def __init__(self, table: Table, offer: Offer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer, self.title = offer, f"Enter an action: {offer.label}"
        choices = [(str(seat), table.names[seat]) for seat in offer.targets]
        for nth in range(1, offer.picks + 1):
            self.fields[f"target_{nth}"] = forms.ChoiceField(
                label=f"Target {nth}" if offer.picks > 1 else "Target",
                choices=_UNCHOSEN + choices + [(PASS, "Pass")] * (offer.may_pass and nth == 1),
                required=nth == 1,
            )
        if offer.choices:
            listed = _UNCHOSEN + [(choice, choice) for choice in offer.choices]
            field = forms.ChoiceField(label=offer.text_label, choices=listed, required=False)
            self.fields["text"] = field
        elif offer.text_limit:
            self.fields["text"] = _text(offer.text_label, offer.text_limit)
            self.fields["text"].required = False
        if len(offer.carriers) > 1:
            carriers = [(str(seat), table.names[seat]) for seat in offer.carriers]
            self.fields["carrier"] = forms.TypedChoiceField(
                label="Carried by",
                choices=[("", "The sender"), *carriers],
                coerce=int,
                empty_value=None,
                required=False,
            )

    def clean(self) -> None:
        if self.cleaned_data.get("target_1") != PASS:
            if self.cleaned_data.get("text") == "":
                self.add_error("text", "This action needs some words.")
            for name in (f"target_{nth}" for nth in range(2, self.offer.picks + 1)):
                if self.cleaned_data.get(name) == "":
                    self.add_error(name, f"This action takes {self.offer.picks} players.")

    @property
    def targets(self) -> list[int]:
        picked = [self.cleaned_data[f"target_{nth + 1}"] for nth in range(self.offer.picks)]
        return [] if PASS in picked else list(map(int, picked))


class CancelForm(RepairForm):
    button, done = "Cancel it…", "It no longer stands."

    def __init__(self, title: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = title


class UndoForm(RepairForm):
    button, done = "Undo…", "The phase is open again, and the thread has been told."
    destructive = True

    length = LengthField(
        label="How long the reopened phase lasts",
        help_text="From now, or from when you resume if the game is paused.",
        widget=forms.TextInput({"placeholder": "12 h"}),
    )


class AbandonForm(RepairForm):
    title, button, done = "Abandon the game", "Abandon it…", "The game is abandoned."
    note = "Unlike a draw, it counts in nobody's record."
    destructive = True

    reason = _text("Reason (optional)", 300, "Everyone sees it.", required=False)


class HideForm(RepairForm):
    button, done = "Hide this post…", "The post is hidden."
    destructive = True

    reason = _text("Reason (optional)", 300, "It is shown in the post's place.", required=False)


class ShowForm(RepairForm):
    button, done = "Show it again", "The post is shown again."


class PostReportForm(RepairForm):
    button, done = "Send to the host", "Your report is with the host."

    text = _text("What is wrong with it?", 1000, "Only hosts see this, and who sent it.")


class HostReportForm(RepairForm):
    button, done = "Send to the staff", "Your report is with the site's staff."

    text = _text(
        "What happened?",
        2000,
        "Staff may be playing in this game. They see your account name and these words, but no"
        " private post and no role. Do not write any role or other secret of the game here.",
    )

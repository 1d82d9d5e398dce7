"""The desk's forms for dusk, for phases that are left out, and for the ending."""

from typing import Any

from django import forms

from games.core.lock import Move
from games.pages.clock.forms import LONGEST_HOLD_HOURS
from games.pages.frame.lengths import LengthField
from games.pages.rulings.act_form import ActForm, seat_in
from games.play.rulings import course
from games.play.rulings.choices import Choices
from rules_engine import HoldDusk, SetEndings, SkipNext
from rules_engine.text.words import duration

USUAL_DUSK_HOURS = 2


class GoAheadForm(ActForm):
    slug, title, button = "go-ahead", "Go ahead", "Go ahead…"
    note = "The result is posted as the desk shows it."
    done = "The result is in the thread."

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.held

    def send(self, move: Move, agreed: str) -> None:
        course.go_ahead(move, agreed=agreed)


class DuskForm(ActForm):
    slug, title, button = "dusk", "Hold dusk", "Save the hold at dusk"
    note = (
        "Voting closes on time or at the hammer, and players see only that the result is awaited."
        " Every vote is held alike, so turn it on before you need it."
    )

    hold_dusk = forms.BooleanField(label="Wait for me after every vote", required=False)
    dusk_limit = LengthField(
        label="For at most",
        needs_unit=True,
        help_text="After that the result goes ahead by itself, with the rulings that wait.",
    )

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.allows(HoldDusk(USUAL_DUSK_HOURS))

    def prepare(self) -> None:
        hours = self.choices.dusk_hours
        self.initial = {"hold_dusk": hours > 0, "dusk_limit": duration(hours or USUAL_DUSK_HOURS)}

    def clean_dusk_limit(self) -> float:
        hours: float = self.cleaned_data["dusk_limit"]
        if hours > LONGEST_HOLD_HOURS:
            raise forms.ValidationError(f"Choose at most {LONGEST_HOLD_HOURS} hours.")
        return hours

    def send(self, move: Move, agreed: str) -> None:
        hours = self.cleaned_data["dusk_limit"] if self.cleaned_data["hold_dusk"] else 0
        course.hold_dusk(move, hours)
        self.done = "Every vote now waits for you." if hours else "No further vote will be held."


class SteeringForm(ActForm):
    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.steers


class ResumeForm(SteeringForm):
    slug, title, button = "resume", "Open the voting again", "Open it…"
    note = "The votes that were cast still stand."
    done = "Voting is open again, and the thread has been told."

    length = LengthField(label="For how long", needs_unit=True)

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.steers and choices.dusk_held and not choices.last_shot_due

    def send(self, move: Move, agreed: str) -> None:
        course.resume_vote(move, self.cleaned_data["length"], agreed=agreed)


class RepeatForm(SteeringForm):
    slug, button = "repeat", "Leave it out"

    # In the form, so that a stale tab cannot do the opposite of what it says.
    keep = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.steers and not choices.repeats and choices.allows(SkipNext())

    @classmethod
    def title_for(cls, choices: Choices) -> str:
        return f"Repeat the {choices.phase.kind}: leave out {choices.next_phase.title}"

    def prepare(self) -> None:
        self.note = (
            f"{self.choices.phase.title} ends as usual, and another {self.choices.phase.kind}"
            " follows it. Players learn of it only then, and until then you can take it back."
        )

    def send(self, move: Move, agreed: str) -> None:
        self.done = course.repeat_phase(move, repeat=not self.cleaned_data["keep"])


class SkipForm(SteeringForm):
    slug, button, destructive = "skip", "Skip it…", True
    note = "The next phase begins at once, and none of this one's votes or orders count."
    done = "The next phase has begun."

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.steers and choices.allows(HoldDusk(0)) and not choices.last_shot_due

    @classmethod
    def title_for(cls, choices: Choices) -> str:
        return f"Skip the rest of {choices.phase.title}"

    def send(self, move: Move, agreed: str) -> None:
        course.skip_phase(move, agreed=agreed)


class EndingsForm(SteeringForm):
    slug, button, done = "endings", "Switch them…", "The thread has been told."
    note = "While they are off, the game ends only when you declare the winners or call a draw."

    automatic = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return choices.steers and choices.allows(SetEndings(choices.host_ends_it))

    @classmethod
    def title_for(cls, choices: Choices) -> str:
        return f"Switch automatic endings {'on' if choices.host_ends_it else 'off'}"

    def prepare(self) -> None:
        self.initial = {"automatic": self.choices.host_ends_it}

    def send(self, move: Move, agreed: str) -> None:
        course.set_endings(move, automatic=self.cleaned_data["automatic"], agreed=agreed)


class DeclareForm(SteeringForm):
    slug, title, button = "declare", "Declare the winners", "End the game…"
    note = "The game ends, and just those whom you tick have won. With no tick, nobody wins."
    done, destructive = "The game is over.", True

    winners = forms.MultipleChoiceField(
        label="Winners", required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        field: Any = self.fields["winners"]
        field.choices = self.choices.players(dead_too=True)
        self.initial = {"winners": self.choices.due_winners()}

    def send(self, move: Move, agreed: str) -> None:
        course.declare(move, [*map(seat_in, self.cleaned_data["winners"])], agreed=agreed)

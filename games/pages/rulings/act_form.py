"""What the forms of the ruling desk share."""

from typing import Any, ClassVar

from django import forms

from games.core.lock import Move
from games.pages.rulings.forms import RepairForm
from games.play.rulings.choices import Choices

_CHOOSE = "Choose one from the list."
_LONGEST_CHOICE = 200


class Pick(forms.ChoiceField):
    """Takes a choice that is no longer on offer too, since the write path can say why not."""

    def __init__(self, label: str, help_text: str = "") -> None:
        super().__init__(label=label, help_text=help_text, error_messages={"required": _CHOOSE})

    def valid_value(self, value: str) -> bool:
        return len(value) <= _LONGEST_CHOICE and value.isprintable()


class ActForm(RepairForm):
    """One thing that a host can do at the desk. It has a page of its own, named by `slug`."""

    slug: ClassVar[str]

    def __init__(self, choices: Choices, data: Any = None) -> None:
        super().__init__(data)
        self.choices = choices
        self.prepare()

    @classmethod
    def is_offered(cls, choices: Choices) -> bool:
        return True

    @classmethod
    def title_for(cls, choices: Choices) -> str:
        return cls.title

    def prepare(self) -> None:
        """Fills in whatever depends on how the game stands."""

    def send(self, move: Move, agreed: str) -> None:
        raise NotImplementedError

    def offer(self, name: str, options: list[Any]) -> None:
        field: Any = self.fields[name]
        field.choices = [("", "Choose"), *options]


def seat_in(choice: str) -> int:
    if not (choice.isascii() and choice.isdecimal()):
        raise forms.ValidationError(_CHOOSE)
    return int(choice)

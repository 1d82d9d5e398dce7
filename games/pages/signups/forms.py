"""Joining a game, and the host's say in how it is joined."""

import zlib
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.models import Game
from games.play.signups.admission import JoiningRules
from mafiasite.accounts.names import look_alike, normalize_name, validate_name
from rules_engine.line_ups import MAX_SEATS
from rules_engine.proof.scheme import plain

MAX_LUCK = 100
MAX_QUESTIONS = 10
MAX_QUESTION = 200
MAX_ANSWER = 1000


class LinesField(forms.CharField):
    """One item to a line, without the blank ones."""

    def __init__(self, noun: str, most: int, longest: int, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=most * (longest + 20), **kwargs)
        self.noun, self.most, self.longest = noun, most, longest

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        lines = [" ".join(line.split()) for line in super().clean(value).splitlines()]
        for number, line in enumerate(lines, 1):
            if len(line) > self.longest:
                raise ValidationError(f"Line {number} is over {self.longest} characters long.")
        lines = [line for line in lines if line]
        if len(lines) > self.most:
            raise ValidationError(f"That is {len(lines)} {self.noun}; the limit is {self.most}.")
        return lines


class LuckField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Your luck",
            required=False,
            max_length=MAX_LUCK,
            widget=forms.TextInput({"data-luck": "", "autocomplete": "off"}),
            help_text="Any words or numbers that nobody could guess. They are mixed into the deal,"
            " and shown to all after the game.",
        )

    def to_python(self, value: Any) -> str:
        luck = plain(super().to_python(value) or "")
        if not luck.isprintable():
            raise ValidationError("That has an invisible character in it. Try typing it by hand.")
        return luck


class LuckForm(forms.Form):
    done = "Your luck is saved. Note it down, to find it in the proof after the game."

    luck = LuckField()


class JoinForm(forms.Form):
    done = "The host has your answers."

    luck = LuckField()

    def __init__(self, data: Any, questions: list[str]) -> None:
        super().__init__(data)
        # Named for its words, so that an answer never lands under a question changed meanwhile.
        self.asked = {f"answer_{zlib.crc32(text.encode()):08x}": text for text in questions}
        for name, question in self.asked.items():
            self.fields[name] = forms.CharField(
                label=question,
                max_length=MAX_ANSWER,
                widget=forms.Textarea({"rows": 2}),
                error_messages={"required": "The host asks for an answer to this."},
            )

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def answers(self) -> list[list[str]]:
        return [[question, self.cleaned_data[name]] for name, question in self.asked.items()]


class SecrecyFields(forms.Form):
    """Offered with a new game too, since people should know of these before they join."""

    unlisted = forms.BooleanField(
        label="Unlisted: by invitation link only",
        required=False,
        help_text="Only those who have the link can find, read or join the game.",
    )
    anonymous = forms.BooleanField(
        label="Anonymous: aliases until the end",
        required=False,
        help_text="Only you see who signs up to play. Not even you see who has which alias.",
    )
    assigns_roles = forms.BooleanField(
        label="I assign the roles by hand",
        required=False,
        help_text="You choose who gets which role as you start. The rules post says so, and claims"
        " no fair deal. In an anonymous game you assign roles to aliases.",
    )


class EntryForm(SecrecyFields):
    done = "Saved."

    needs_approval = forms.BooleanField(
        label="I approve each sign-up",
        required=False,
        help_text="Otherwise the seats go to the first who join.",
    )
    questions = LinesField(
        "questions",
        MAX_QUESTIONS,
        MAX_QUESTION,
        label="Sign-up questions",
        widget=forms.Textarea({"rows": 3, "placeholder": "When are you usually online?"}),
        help_text="One to a line. Everyone who joins must answer, and no other player sees it.",
    )
    aliases = LinesField(
        "aliases",
        MAX_SEATS,
        80,
        label="Aliases (optional)",
        widget=forms.Textarea({"rows": 3}),
        help_text="For an anonymous game, one to a line. The site names any seats that are left.",
    )
    hydras = forms.BooleanField(
        label="Allow hydras: several people in one seat",
        required=False,
        help_text="A player can invite partners. They share one role and one vote.",
    )
    confirms_roles = forms.BooleanField(
        label="Players confirm their roles",
        required=False,
        help_text="After the deal, the clock waits until all have, or until you start it anyway.",
    )

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data, initial={name: getattr(game, name) for name in self.base_fields})
        self.game = game

    def clean_questions(self) -> list[str]:
        return list(dict.fromkeys(self.cleaned_data["questions"]))

    def clean_aliases(self) -> list[str]:
        aliases: list[str] = []
        hosts = [host.user.username for host in self.game.hosts.select_related("user")]
        for alias in map(normalize_name, self.cleaned_data["aliases"]):
            try:
                validate_name(alias)
            except ValidationError as error:
                raise ValidationError(f"“{alias}”: {error.messages[0]}") from None
            if alias in aliases:
                raise ValidationError(f"“{alias}” is there twice.")
            if twin := next((name for name in (*hosts, *aliases) if look_alike(alias, name)), None):
                whose = "the host " * (twin in hosts)
                raise ValidationError(f"“{alias}” could be taken for {whose}“{twin}”.")
            aliases.append(alias)
        return aliases

    def entry(self) -> JoiningRules:
        return JoiningRules(**self.cleaned_data)

"""A pasted list of roles: how each line was read, and the host's answer where one is in doubt."""

from dataclasses import dataclass
from typing import Any

from django import forms

from games.core.refusals import RefusedError
from games.models import Game
from games.play.start.hosting import dealer_for
from games.play.start.players_first import arrival_warnings
from games.workshop import saving
from games.workshop.checking import Verdict, check
from games.workshop.draft import Draft
from games.workshop.forms.base import TextField
from games.workshop.forms.basics import NewForm
from games.workshop.role_lists import building
from games.workshop.role_lists.building import LEAVE_OUT, RULED, Question
from games.workshop.role_lists.cells import THIRD_PARTY
from games.workshop.role_lists.reading import MOST_CHARACTERS, TITLE, ListLine, read_post
from rules_engine.library.own_sides import titled
from rules_engine.rules.setup import Setup
from rules_engine.text.cards import Card

_EXAMPLE = (
    "Town:\n1. Cop\n2. 1-Shot Doctor\n3. 5x Vanilla Townie\n\nMafia:\n4. Goon\n5. Roleblocker"
)


@dataclass(frozen=True, slots=True)
class Asked:
    entry: ListLine
    answer: forms.BoundField
    card_text: forms.BoundField
    # Each role that may be meant, by its id.
    offers: list[tuple[str, Card | None]]
    # Each way to make it a role that the host rules, with its side in words.
    ruled: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Row:
    entry: ListLine
    card: Card | None
    # Whether an earlier row has shown the same card.
    repeats: bool
    is_open: bool


class RoleListForm(NewForm):
    """It is saved only once its reader has been shown this very reading."""

    name = TextField("Name (optional)", 80, help_text="Left blank, it is the list's title.")
    text = TextField(
        "The list, as it stands in the post",
        MOST_CHARACTERS,
        required=True,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "placeholder": _EXAMPLE}),
        help_text="Numbers, bullets, counts such as 3x, headings, players' names, BBCode and"
        " Markdown can all stay in.",
    )
    secret = forms.BooleanField(
        label="Keep the list secret until its game ends",
        required=False,
        initial=True,
        help_text="Otherwise anyone who can see the game can read which roles it has.",
    )

    def __init__(self, data: Any, game: Game | None = None) -> None:
        initial = {"ruleset": game.setup["ruleset"]} if game else {}
        super().__init__(None if data is None else data.copy(), initial=initial)
        self.game = game
        self.setup: Setup | None = None
        self.asked: list[Asked] = []
        self.rows: list[Row] = []
        self.verdict, self.warnings, self.unanswered, self.reading = Verdict(), list[str](), 0, ""

    @property
    def is_agreed(self) -> bool:
        return "save" in self.data and self.data.get("seen") == self.reading and not self.unanswered

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self._read(self.cleaned_data)
            except RefusedError as refusal:
                self.refuse(refusal)
        return self.cleaned_data

    def _read(self, data: dict[str, Any]) -> None:
        options = dict(self.game.options) if self.game else {}
        if data["secret"] or "role_list" in options:
            options["role_list"] = "secret" if data["secret"] else "open"
        plain = Draft(Setup(name="List", ruleset=data["ruleset"], options=options))
        entries = read_post(data["text"], plain.book)
        questions = building.questions(entries, plain.book)
        self.asked = [self._ask(question, plain) for question in questions]
        answers = {q.key: self._sent(f"line_{q.key}") for q in questions}
        texts = {q.key: self._sent(f"text_{q.key}") for q in questions}
        self.unanswered = sum(not answer for answer in answers.values())

        titles = (entry.line for entry in entries if entry.aside == TITLE)
        name = data["name"] or next(titles, self.game.title if self.game else "A pasted list")
        blank = plain.setup.model_copy(update={"name": name[:80]})
        self.setup, ids = building.build(blank, entries, answers, texts)
        draft = Draft(self.setup)
        for place, (entry, id_) in enumerate(zip(entries, ids, strict=True)):
            is_open = not (entry.aside or id_ or answers[building.key_of(entry)])
            card = draft.entry(id_).card if id_ and entry.count else None
            self.rows.append(Row(entry, card, id_ in ids[:place], is_open))
        if not self.unanswered:
            self.verdict = check(self.setup)
        if self.game and self.verdict.seats:
            self.warnings = arrival_warnings(self.game, dealer_for(self.setup, {}), own=True)
        self.reading = saving.mark([data["text"], data["ruleset"], self.warnings])

    def _ask(self, question: Question, plain: Draft) -> Asked:
        offers = [(id_, _card(plain, id_)) for id_ in question.offers]
        ruled = [
            (RULED + side, "on its own, to survive" if side == THIRD_PARTY else titled(side))
            for side in question.sides
        ]
        values = [*question.offers, *(value for value, _ in ruled), LEAVE_OUT]
        answer, text = f"line_{question.key}", f"text_{question.key}"
        self.fields[answer] = forms.ChoiceField(choices=[(v, v) for v in values], required=False)
        self.fields[text] = TextField("What its card says (optional)", 2000, rows=2)
        return Asked(question.entry, self[answer], self[text], offers, ruled)

    def _sent(self, name: str) -> str:
        """These fields are made only once the text is read, so they are cleaned apart."""
        try:
            return str(self.fields[name].clean(self.data.get(name, "")))
        except forms.ValidationError as error:
            self.add_error(name, error)
            return ""


def _card(plain: Draft, id_: str) -> Card | None:
    return Draft(plain.setup.model_copy(update={"roles": (id_,)})).entry(id_).card

"""Dice tables, grids and one-of lists, typed as lines of roles."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.workshop import edits, library
from games.workshop.draft import Draft
from games.workshop.forms.base import PartForm, TextField, dumped
from games.workshop.outline import table_ids
from rules_engine.dealing import MAX_KINDS
from rules_engine.library.files import as_id
from rules_engine.rules.setup import MAX_DICE, Column, Roll, Row, Setup
from rules_engine.text.rolls import KINDS, kind_of

NOBODY = "Nobody"
MOST_COLUMNS = 100
_COUNTED = re.compile(
    r"(?P<count>[1-9][0-9]?)(?: ?[x\N{MULTIPLICATION SIGN}])? (?P<name>.{1,200})"
    r"|(?P<first>.{1,200}) [x\N{MULTIPLICATION SIGN}] ?(?P<times>[1-9][0-9]?)"
)
_LINES = {
    "one_of": (
        "Outcomes, one to a line",
        "Put commas between roles that come together. Write Nobody for no role, and repeat a line"
        " to make it likelier.",
        "Cop\nDoctor, Tracker\nNobody",
    ),
    "faces": (
        "Faces, one to a line",
        "Put commas between roles that come together. Write Nobody for no role.",
        "Cop\nCop\nDoctor, Tracker\nNobody",
    ),
    "grid": (
        "Rows, one to a line",
        "Put commas between roles. One whole row or column is dealt.",
        "Cop, Mafia Goon\nMafia Roleblocker, Doctor",
    ),
    "columns": (
        "Rows, one to a line",
        "The first is for one die on these faces, the second for two, and so on.",
        "Tracker\nCop\nCop, Doctor",
    ),
}


class RowsField(TextField):
    def __init__(self, kind: str, draft: Draft, rows: tuple[Row, ...], **kwargs: Any) -> None:
        label, help_text, example = _LINES[kind]
        text = "\n".join(", ".join(map(draft.spelling, row)) or NOBODY for row in rows)
        height = min(12, max(6 if kind == "faces" else 4, len(rows) + 1))
        super().__init__(label, 100_000, rows=height, initial=text, help_text=help_text, **kwargs)
        self.widget.attrs |= {"placeholder": example, "spellcheck": "false"}
        self.draft = draft
        # The role in each name that has a number, since reading one takes a while.
        self._read: dict[str, str] = {}

    def clean(self, value: Any) -> tuple[Row, ...]:
        lines = [line for line in super().clean(value).splitlines() if line.strip()]
        names = (self._names(line) for line in lines)
        # The setup's own roles go by id, so that they can be renamed.
        return tuple(
            tuple(self._id(name) for name in row if as_id(name) not in ("", as_id(NOBODY)))
            for row in names
        )

    def _names(self, line: str) -> list[str]:
        names: list[str] = []
        for typed in line.split(","):
            names += self._counted(typed.strip())
        return names

    def _counted(self, typed: str) -> list[str]:
        """“2 Masons” is two seats, but “2 shot Cop” is one role."""
        found = _COUNTED.fullmatch(typed)
        if not found:
            return [typed]
        if typed not in self._read:
            if len(self._read) >= MAX_KINDS:
                return [typed]
            name = found["name"] or found["first"]
            ways = [typed, name, name.removesuffix("s")]
            self._read[typed] = next((way for way in ways if self._is_role(way)), typed)
        role = self._read[typed]
        return [typed] if role == typed else [role] * int(found["count"] or found["times"])

    def _is_role(self, name: str) -> bool:
        return bool(self.draft.book.readable([name]))

    def _id(self, name: str) -> str:
        id_ = self.draft.id_of(name)
        return id_ if id_ in self.draft.own_roles or name in self.draft.ids else name


class FacesField(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
            raise ValidationError("Write numbers, such as: 1, 2, 3")
        return tuple(map(int, words))


class TableForm(PartForm):
    section = "tables"
    template = "workshop/table.html"

    name = TextField("Name (optional)", 200)
    dice = forms.IntegerField(
        label="How many dice, or picks", min_value=-MAX_DICE, max_value=MAX_DICE, initial=1
    )
    plus_previous_roles = forms.BooleanField(
        label="And one more for each role that the table before gave",
        required=False,
        help_text="With this, the number above can be 0 or less.",
    )

    def prepare(self) -> None:
        draft, place = self.draft, self._place(self.draft.setup)
        roll = None if place is None else draft.setup.rolls[place]
        self.kind = kind_of(roll) if roll else self.kind if self.kind in KINDS else "one_of"
        self.title = (roll and roll.name) or KINDS[self.kind]
        self.initial = dumped(roll)
        self.columns = 0
        if self.kind != "columns":
            rows = getattr(roll, self.kind, ())
            self.fields["rows"] = RowsField(self.kind, draft, rows, required=True)
            return
        columns = roll.columns if roll else ()
        sent = sum(name.startswith("faces_") for name in self.data)
        self.columns = min(MOST_COLUMNS, max(sent, len(columns) + 1, 3))
        for n in range(self.columns):
            column = columns[n] if n < len(columns) else Column(faces=(), rows=())
            self.fields[f"name_{n}"] = TextField("Heading", 200, initial=column.name)
            self.fields[f"faces_{n}"] = FacesField(
                label="Its faces",
                required=False,
                max_length=500,
                initial=", ".join(map(str, column.faces)),
                widget=forms.TextInput(attrs={"placeholder": f"{2 * n + 1}, {2 * n + 2}"}),
            )
            self.fields[f"rows_{n}"] = RowsField(self.kind, draft, column.rows)

    def column_fields(self) -> list[list[forms.BoundField]]:
        parts = ("name", "faces", "rows")
        return [[self[f"{part}_{n}"] for part in parts] for n in range(self.columns)]

    def names(self) -> dict[str, list[str]]:
        """What can be typed, by group."""
        return {
            heading: [entry.id if "." in entry.id else entry.name for entry in entries]
            for heading, entries in library.groups(self.draft).items()
        }

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("dice", 1) < 1 and not data.get("plus_previous_roles"):
            self.add_error("dice", "Choose at least 1.")
        if self.errors:
            return data
        if self.kind == "columns":
            data["table"] = self._columns()
        else:
            data["table"] = rows = data["rows"]
            widths = [len(row) for row in rows]
            if self.kind == "grid" and (len(set(widths)) > 1 or not all(widths)):
                found = ", ".join(map(str, widths[:20]))
                self.add_error("rows", f"Every row needs as many roles, but they have {found}.")
        return data

    def _columns(self) -> tuple[Column, ...]:
        data, columns = self.cleaned_data, []
        for n in range(self.columns):
            name, faces, rows = (data[f"{part}_{n}"] for part in ("name", "faces", "rows"))
            if faces and rows:
                columns.append(Column(name=name, faces=faces, rows=rows))
            elif rows:
                self.add_error(f"faces_{n}", "Say which faces count for this column.")
            elif faces:
                self.add_error(f"rows_{n}", "Give it at least one row.")
        faces = sorted(face for column in columns for face in column.faces)
        if not self.errors and (not faces or faces != list(range(1, len(faces) + 1))):
            self.add_error("faces_0", "The columns must share out the faces 1, 2, 3… once each.")
        return tuple(columns)

    def _place(self, setup: Setup) -> int | None:
        """It may have moved up, if another tab has deleted one."""
        ids = table_ids(setup)
        if self.id in ids:
            return ids.index(self.id)
        content = self.id.partition("-")[2]
        return next((n for n, id_ in enumerate(ids) if id_.partition("-")[2] == content), None)

    def held(self, setup: Setup) -> dict[str, Any]:
        place = self._place(setup)
        return {} if place is None else dumped(setup.rolls[place])

    @property
    def roll(self) -> Roll:
        data = self.cleaned_data
        words = {name: data[name] for name in ("name", "dice", "plus_previous_roles")}
        return Roll(**words, **{self.kind: data["table"]})

    def is_added(self, setup: Setup) -> bool:
        """However its roles are spelt."""
        alone = edits.changed(setup, rolls=(self.roll,))
        mine, saved = (edits.recast(each, Draft(each).id_of).rolls for each in (alone, setup))
        return dumped(mine[0]) in map(dumped, saved)

    def applied(self, setup: Setup) -> Setup:
        roll, rolls, place = self.roll, list(setup.rolls), self._place(setup)
        if place is None:
            rolls.append(roll)
        else:
            rolls[place] = roll
        return edits.changed(setup, rolls=tuple(rolls))

    def removal(self) -> str:
        return "" if self._place(self.draft.setup) is None else f"Delete the table {self.title}?"

    def removed(self, setup: Setup) -> Setup:
        gone = self._place(setup)
        return edits.changed(setup, rolls=tuple(r for n, r in enumerate(setup.rolls) if n != gone))

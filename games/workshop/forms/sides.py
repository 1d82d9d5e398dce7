"""Factions with their win conditions, and chats."""

from typing import Any

from django import forms
from django.utils.html import format_html

from games.core.refusals import FieldError, RefusedError
from games.workshop import edits
from games.workshop.draft import Draft
from games.workshop.forms.base import PartForm, TextField, dumped
from rules_engine import catalogue
from rules_engine.library.files import as_id
from rules_engine.library.own_sides import by_id
from rules_engine.rules.additions import OwnChat, OwnSide
from rules_engine.rules.roles import ChatRoom, Side
from rules_engine.rules.setup import Setup
from rules_engine.rules.wins import WINS


class SideForm(PartForm):
    section = "sides"

    name = TextField("Name", 60, required=True)
    win = forms.ChoiceField(label="How it wins", required=False, widget=forms.RadioSelect)
    kills = forms.BooleanField(label="If it is a gang, it shares a kill each night", required=False)
    concedes_at = forms.IntegerField(
        label="If it is a gang, it loses when down to",
        required=False,
        min_value=0,
        max_value=100,
        help_text="A number of members. Leave it empty to play to the last.",
    )

    def prepare(self) -> None:
        self.shipped = catalogue(self.draft.base.id).sides.get(self.id)
        side = self.draft.book.sides.get(self.id) or Side(name="", kind="gang")
        self.title = side.name or "A new faction"
        if not self.id:
            self.lead = "Once it is saved, give it members: make a role, and choose this side."
        label = '<span><strong>{}</strong><br><span class="help">{}</span></span>'
        wins = [(str(win.id), format_html(label, win.title, win.help)) for win in WINS.values()]
        own_goal = bool(self.shipped and self.shipped.kind == "neutral" and not self.shipped.win)
        field: Any = self.fields["win"]
        field.choices = [("", "As its cards say."), *wins] if own_goal else wins
        self.initial = {
            "name": side.name,
            "win": side.win or ("" if own_goal else "takeover"),
            "kills": side.kills,
            "concedes_at": side.concedes_at or None,
        }
        if side.kind == "town":
            del self.fields["win"], self.fields["kills"], self.fields["concedes_at"]

    def held(self, setup: Setup) -> dict[str, Any]:
        return dumped(by_id(setup.sides).get(self.id))

    @property
    def side(self) -> OwnSide:
        data, usual = self.cleaned_data, self.shipped or Side(name="", kind="gang")
        win = data.get("win") or None
        is_gang = win is not None and WINS[win].kind == "gang"
        concedes_at = data.get("concedes_at") or 0
        return OwnSide(
            name="" if data["name"] == usual.name else data["name"],
            win=None if win == (usual.win or (usual.kind == "gang" and "takeover")) else win,
            kills=data["kills"] if is_gang and data["kills"] != usual.kills else None,
            concedes_at=concedes_at if is_gang and concedes_at != usual.concedes_at else None,
        )

    def is_added(self, setup: Setup) -> bool:
        return not self.id and dumped(self.side) in map(dumped, setup.sides.values())

    def applied(self, setup: Setup) -> Setup:
        draft, name = Draft(setup), self.cleaned_data["name"]
        used = {*draft.rules.sides, *by_id(setup.sides), "town", "mafia"} - {self.id}
        if any(as_id(draft.book.sides[id_].name) == as_id(name) for id_ in used):
            raise FieldError("name", "Another side has that name.")
        id_ = self.id or edits.free_id(name, "side", draft.book.sides)
        return edits.changed(setup, sides=edits.put(setup.sides, id_, self.side))

    def removal(self) -> str:
        if self.id not in by_id(self.draft.setup.sides):
            return ""
        if self.shipped:
            return f"Delete your changes to {self.title}? It goes back to how it usually is."
        return f"Delete the faction {self.title}?"

    def removed(self, setup: Setup) -> Setup:
        draft = Draft(setup)
        roles = (draft.book.find(id_)[1] for id_ in draft.ids.values())
        if not self.shipped and (member := next((r for r in roles if r.side == self.id), None)):
            raise RefusedError(f"{member.name} is on that side. Move or delete that role first.")
        return edits.changed(setup, sides=edits.without(setup.sides, self.id))


class ChatForm(PartForm):
    section = "chats"
    lead = "A role's own page says which chats it begins in. A gang has one already."

    name = TextField("Name", 60, required=True)
    open = forms.ChoiceField(
        label="When it is open",
        required=False,
        choices=[("", "When the mafia's is"), ("always", "Day and night"), ("night", "At night")],
    )
    confirmed = forms.BooleanField(label="Its members are told each other's side", required=False)

    def prepare(self) -> None:
        self.shipped = self.id in catalogue(self.draft.base.id).chats
        chat = self.draft.book.chats.get(self.id) or ChatRoom(name="")
        self.title = chat.name or "A new chat"
        self.initial = chat.model_dump()

    def held(self, setup: Setup) -> dict[str, Any]:
        return dumped(by_id(setup.chats).get(self.id))

    @property
    def chat(self) -> OwnChat:
        data = self.cleaned_data
        return OwnChat(name=data["name"], open=data["open"] or None, confirmed=data["confirmed"])

    def is_added(self, setup: Setup) -> bool:
        return not self.id and dumped(self.chat) in map(dumped, setup.chats.values())

    def applied(self, setup: Setup) -> Setup:
        chats, name = Draft(setup).book.chats, self.cleaned_data["name"]
        if any(id_ != self.id and as_id(chat.name) == as_id(name) for id_, chat in chats.items()):
            raise FieldError("name", "Another chat has that name.")
        id_ = self.id or edits.free_id(name, "chat", chats)
        return edits.changed(setup, chats=edits.put(setup.chats, id_, self.chat))

    def removal(self) -> str:
        if self.id not in by_id(self.draft.setup.chats):
            return ""
        if self.shipped:
            return f"Delete your changes to {self.title}? It goes back to how it usually is."
        return f"Delete the chat {self.title}? Every role that is in it leaves it."

    def removed(self, setup: Setup) -> Setup:
        roles = {
            id_: role.model_copy(
                update={
                    "chats": tuple(c for c in role.chats if self.shipped or as_id(c) != self.id)
                }
            )
            for id_, role in setup.custom_roles.items()
        }
        return edits.changed(setup, chats=edits.without(setup.chats, self.id), custom_roles=roles)

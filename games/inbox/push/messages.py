"""What a push says. Every one is the same size, since a push service sees that much."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils import dateformat

from games.inbox.deadlines import public_deadlines
from games.inbox.entries import path_of
from games.inbox.headlines import headline_of
from games.inbox.models import Kind, Letter
from mafiasite.branding.current import site_name
from rules_engine.text.words import one_line

SIZE = 2048
# With these, a message fits even if JSON spends six bytes on each character.
LONGEST_TITLE = 80
LONGEST_TEXT = 160


@dataclass(frozen=True, slots=True)
class Message:
    title: str
    text: str
    path: str
    # On the device, a message takes the place of an earlier one with its tag.
    tag: str

    def padded(self) -> bytes:
        title, text = _cut(self.title, LONGEST_TITLE), _cut(self.text, LONGEST_TEXT)
        fields = {"title": title, "text": text, "path": self.path, "tag": self.tag}
        return json.dumps(fields, ensure_ascii=False).encode().ljust(SIZE)


def compose(letters: Sequence[Letter]) -> Message:
    """The letters share a device, a game and a kind, and come oldest first."""
    last = letters[-1]
    game, text = last.game, headline_of(letters)
    if game is None:
        return Message(last.title, text, path_of(last), last.kind)
    if last.kind == Kind.DEADLINE and (deadline := public_deadlines().filter(game=game).first()):
        when = dateformat.format(deadline.due_at.astimezone(last.user.zone), "D H:i T")
        text = f"{game.phase} ends soon: {when}."
    # The letter does not know the room of a private message, but the inbox does.
    path = reverse("inbox") if last.kind == Kind.LINE else path_of(last)
    return Message(game.title, text, path, f"{game.slug} {last.kind}")


def trial() -> Message:
    return Message(site_name(), "Push works on this device.", reverse("inbox_settings"), "test")


def _cut(text: str, most: int) -> str:
    text = one_line(text)
    return text if len(text) <= most else text[: most - 1] + "…"

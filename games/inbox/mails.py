"""Writes one mail from a bundle of letters. Plain text, and only what is public."""

from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from games.inbox.deadlines import public_deadlines
from games.inbox.entries import path_of
from games.inbox.headlines import headline_of
from games.inbox.models import Kind, Letter
from games.inbox.unsubscribing import unsubscribe_path
from mafiasite import outbox
from mafiasite.address import site_url
from mafiasite.branding.current import site_name
from rules_engine.text.words import one_line

MOST_LINES = 10


def compose(letters: Sequence[Letter]) -> EmailMessage:
    """The letters share a user, a game and a kind, and come oldest first."""
    last, site = letters[-1], site_url()
    user, game, kind = last.user, last.game, Kind(last.kind)
    headline = headline_of(letters)
    if kind in {Kind.LINE, Kind.DEADLINE}:
        letters = [last]
    lines = [
        (one_line(headline if len(letters) == 1 else letter.text), site + path_of(letter))
        for letter in letters[-MOST_LINES:]
    ]
    unsubscribe = site + unsubscribe_path(user, kind)
    context = {
        "title": one_line(last.title),
        "lines": lines,
        "earlier": len(letters) - len(lines),
        "phase": game and game.phase,
        "deadline": None if kind == Kind.LINE else public_deadlines().filter(game=game).first(),
        "name": str(user),
        "site_name": site_name(),
        "unsubscribe": unsubscribe,
        "settings": site + reverse("inbox_settings"),
    }
    with timezone.override(user.zone):
        body = render_to_string("inbox/mail.txt", context)
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = one_line(f"{last.title}: {headline}")
    return outbox.message(user.email, subject, body, headers)

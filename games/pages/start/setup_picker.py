"""Choosing a setup, and how many players it is for."""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.core.refusals import FieldError
from games.models import Game, Setup
from games.play.start.families import USUAL, Family, alone, families
from games.play.start.players_first import NO_SETUP, PlayersFirst, no_setup
from games.play.start.setup_lists import chosen_setup, offered_setups
from mafiasite.accounts.models import User
from rules_engine.line_ups import MAX_SEATS

OWN_LINE_UP = "own line-up"
_PLAYERS = re.compile(
    r"(?i)(?:from |between )?(\d{1,4})(?: ?(?:to|and|\.\.+|[-~\u2010-\u2014\u2212]) ?(\d{1,4}))?"
    r" ?(?:players|p)?\.?"
)

Span = tuple[int, int]


class PlayersField(forms.CharField):
    """One number or a range, as the fewest and the most. None if it is left blank."""

    def __init__(self) -> None:
        super().__init__(
            label="How many players?",
            required=False,
            max_length=40,
            widget=forms.TextInput({"placeholder": "13, or 9 to 15", "autocomplete": "off"}),
            help_text="With a range, a setup that comes in several sizes fits itself to those who"
            " join. Leave it blank for any size that the setup has.",
        )

    def clean(self, value: Any) -> Span | None:
        if not (text := " ".join(super().clean(value).split())):
            return None
        if not (found := _PLAYERS.fullmatch(text)):
            raise ValidationError("Write a number such as 13, or a range such as 9 to 15.")
        fewest, most = sorted((int(found[1]), int(found[2] or found[1])))
        if fewest < 2 or most > MAX_SEATS:
            raise ValidationError(f"A game has 2 to {MAX_SEATS} players.")
        return fewest, most


@dataclass(frozen=True, slots=True)
class Choice:
    key: str
    name: str
    facts: str = ""
    line: str = ""


class Picker:
    def __init__(self, user: User | None, game: Game | None, key: str) -> None:
        """`key` is the choice that has been made so far."""
        self.user, self.game, self.key = user, game, key.replace("\0", "")
        self.offered = {setup.slug: setup for setup in offered_setups(user, self.key)}
        self.families = {family.key: family for family in families(self.offered.values())}
        self.current = (game.setup_slug or OWN_LINE_UP) if game else ""

    def valid_keys(self) -> list[str]:
        return [NO_SETUP, *self.families, *self.offered, *filter(None, [self.current])]

    def shown(self) -> list[Choice]:
        """The game's own, any that the host came for, the host's latest, and the usual ones."""
        found = []
        if self.game and self.current not in (NO_SETUP, *self.families):
            name, size = self.game.setup["name"], self.game.size_text
            found.append(Choice(self.current, name, f"{size} players, as now"))
        if self.key in self.offered and self.key not in (self.current, *self.families):
            found.append(_choice(alone(self.offered[self.key])))
        return found + [_choice(family) for family in self._leading()]

    def folded(self) -> list[Choice]:
        leading = {family.key for family in self._leading()}
        return [_choice(family) for key, family in self.families.items() if key not in leading]

    def _leading(self) -> list[Family]:
        own = list(
            self.user.setups.exclude(seats=None).values_list("key", flat=True) if self.user else []
        )
        keys = dict.fromkeys([self.current, self.key, *own[:2], *USUAL])
        usual_last = sorted(keys, key=lambda key: [*USUAL].index(key) if key in USUAL else -1)
        return [self.families[key] for key in usual_last if key in self.families]

    def chosen(self, key: str, players: Span | None, ruleset_id: str) -> Setup | PlayersFirst:
        if key == NO_SETUP:
            if players is None:
                raise FieldError("players", "Say how many players you want, such as 9 to 15.")
            return no_setup(ruleset_id, *players)
        family = self.families.get(key)
        if family and len(family.members) > 1:
            return family.sized(*players or (0, MAX_SEATS))
        if (setup := chosen_setup(self.user, key)) is None:
            raise FieldError("setup", "That setup is no longer on offer.")
        if players and (row := self.offered.get(key)) and not players[0] <= row.seats <= players[1]:
            raise FieldError(
                "players", f"{row.name} is for {row.seats} players. Leave this blank to take it."
            )
        return setup


def _choice(family: Family) -> Choice:
    return Choice(family.key, family.name, f"{family.sizes} players", family.line)

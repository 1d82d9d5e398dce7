"""A game with its state and its people, each loaded once."""

import json
from collections.abc import Iterable
from functools import lru_cache

from django.utils.functional import cached_property

from games.models import Game, Host, Nomination, Player
from games.saves import state_in
from rules_engine import Dealer, Narrator, State
from rules_engine.dealing import EmptyDealer
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.setup import Setup


class Table:
    """Its `state` holds the secrets. A page never reads that, and asks its `Viewer` instead."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # The models of which the game is known to have no rows, so that a page need not ask.
        self.lacks: set[type] = set()

    @cached_property
    def state(self) -> State:
        """Only once the game has started."""
        return state_in(self.game.state)

    @property
    def house(self) -> HouseRules:
        """The house rules in force, which are public. Only once the game has started."""
        return self.state.house

    @cached_property
    def players(self) -> list[Player]:
        return list(self.game.players.all())

    @cached_property
    def hosts(self) -> list[Host]:
        return list(self.game.hosts.select_related("user"))

    @cached_property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def forget_names(self) -> None:
        """After a seat has been renamed."""
        for cached in ("names", "narrator"):
            self.__dict__.pop(cached, None)

    @property
    def other_names(self) -> dict[str, Player]:
        """The names of earlier holders and of a hydra's members, which mean their seats."""
        found = {name: player for player in self.players for name in player.earlier_names}
        found |= {name: p for p in self.players if p.heads for _, name, _ in p.heads if name}
        return {name: player for name, player in found.items() if name not in self.names}

    @property
    def renamed(self) -> dict[str, Player]:
        """The further names that seats have because staff renamed their holders."""
        found = {n: p for p in self.players for _, *names in p.renames or () for n in names}
        known = {*self.names, *self.other_names} if found else ()
        return {name: player for name, player in found.items() if name not in known}

    @property
    def people(self) -> dict[str, Player | Host]:
        """Whom each name that can be mentioned means."""
        hosts = {host.user.username: host for host in self.hosts}
        seats = {player.name: player for player in self.players}
        return {**seats, **self.other_names, **self.renamed, **hosts}

    def users_called(self, name: str) -> list[int]:
        """A hydra's name means all of its members, and a member's name only them."""
        meant = self.people[name]
        if isinstance(meant, Host):
            return [meant.user_id]
        own = [pk for pk, called, _ in meant.heads or () if called == name != meant.name]
        own = own or [pk for pk, *names in meant.renames or () if name in names][:1]
        return [pk for pk in own if pk in meant.user_ids] or meant.user_ids

    def player_of(self, user_id: int | None) -> Player | None:
        """The seat that they hold, alone or in a hydra."""
        for player in self.players if user_id else ():
            if player.user_id == user_id or (player.heads and user_id in player.user_ids):
                return player
        return None

    @property
    def nominated(self) -> list[int]:
        """The living seats on today's poll."""
        if not self.house.poll:
            return []
        rows = Nomination.objects.filter(phase=self.game.phase_id, player__alive=True)
        return list(rows.values_list("player__seat", flat=True))

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.state.rules, self.names)

    @cached_property
    def dealer(self) -> Dealer:
        game = self.game
        return _dealer(json.dumps([game.setup, game.options]), empty=game.awaits_setup)

    @cached_property
    def dealers(self) -> list[Dealer]:
        """One for each setup that may yet be played: several for a series."""
        game = self.game
        return _series(json.dumps([game.series, game.options])) if game.series else [self.dealer]


def users_of(players: Iterable[Player]) -> list[int]:
    return [user_id for player in players for user_id in player.user_ids]


def post_minimum(table: Table) -> int:
    return 0 if table.game.in_signup or table.game.practice else table.house.post_minimum


@lru_cache(maxsize=32)
def _dealer(described: str, *, empty: bool) -> Dealer:
    """Kept, since checking every possible deal is too slow for each page and each move."""
    setup, options = json.loads(described)
    return (EmptyDealer if empty else Dealer)(Setup.model_validate(setup), options)


@lru_cache(maxsize=8)
def _series(described: str) -> list[Dealer]:
    series, options = json.loads(described)
    return [Dealer(Setup.model_validate(setup), options) for _, setup in series]

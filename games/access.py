"""Who may read and write what. Pages and pushes both ask here, and site staff get no exception."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from django.contrib.auth.models import AnonymousUser

import rules_engine
from games.models import Game, Host, Player
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Audience, Onlooker, View
from rules_engine.chats import chats
from rules_engine.game.audience import PUBLIC, only

SIGNUP = "signup"
THREAD = "thread"


@dataclass(frozen=True, slots=True)
class RoomRule:
    key: str
    title: str
    kind: Literal["public", "chat", "line"]
    audience: Audience
    open: bool = True


def line_key(seat: int) -> str:
    """The room that one seat shares with the host."""
    return f"host-{seat + 1}"


def room_rules(table: Table) -> dict[str, RoomRule]:
    rules = [RoomRule(SIGNUP, "Sign-ups", "public", PUBLIC, open=table.game.in_signup)]
    if not table.game.in_signup:
        rules.append(RoomRule(THREAD, "Thread", "public", PUBLIC))
        rules += [
            RoomRule(chat.id, chat.title, "chat", PUBLIC, open=False)
            if table.game.finished and table.state.house.open_rooms
            else RoomRule(chat.id, chat.title, "chat", only(*chat.members), chat.open)
            for chat in chats(table.state)
        ]
        # With no leader, the room only carries what the game tells a player.
        led = not table.state.house.leaderless
        rules += [
            RoomRule(
                line_key(player.seat),
                f"{player.name} and the host" if led else "Messages",
                "line",
                only(player.seat),
                open=led,
            )
            for player in table.players
        ]
    return {rule.key: rule for rule in rules}


def readers(table: Table, audience: Audience) -> set[int] | None:
    """The users in an audience as things stand now; None if it is everyone."""
    if audience.public:
        return None
    holders: Iterable[int | None] = (table.players[seat].user_id for seat in audience.seats)
    informed = (host.user_id for host in table.hosts if host.sees_secrets)
    return {user_id for user_id in (*holders, *informed) if user_id is not None}


class Viewer:
    """One person at one game, and all that they may know of it."""

    def __init__(self, table: Table, user: User | AnonymousUser | None) -> None:
        self.table = table
        self.game: Game = table.game
        self.user = user if isinstance(user, User) else None

    @cached_property
    def player(self) -> Player | None:
        if self.user is None:
            return None
        return next((p for p in self.table.players if p.user_id == self.user.pk), None)

    @cached_property
    def host(self) -> Host | None:
        if self.user is None:
            return None
        return next((host for host in self.table.hosts if host.user_id == self.user.pk), None)

    @property
    def owns(self) -> bool:
        return self.user is not None and self.game.owner_id == self.user.pk

    @property
    def runs_clock(self) -> bool:
        return self.host is not None and self.host.runs_clock

    @property
    def sees_secrets(self) -> bool:
        return self.host is not None and self.host.sees_secrets

    @property
    def moderates(self) -> bool:
        """A host who holds no seat and sees the secrets, and so may rule on the play."""
        return self.host is not None and self.host.sees_secrets and self.player is None

    @property
    def eyes(self) -> rules_engine.Viewer:
        if self.player:
            return self.player.seat
        return Onlooker.HOST if self.sees_secrets else Onlooker.SPECTATOR

    @cached_property
    def view(self) -> View:
        """Only once the game has started."""
        return rules_engine.view(self.table.state, self.eyes)

    @cached_property
    def rooms(self) -> dict[str, RoomRule]:
        rules = room_rules(self.table)
        return {key: rule for key, rule in rules.items() if self.hears(rule.audience)}

    @property
    def main_room(self) -> str:
        return SIGNUP if self.game.in_signup else THREAD

    def hears(self, audience: Audience) -> bool:
        users = readers(self.table, audience)
        return users is None or (self.user is not None and self.user.pk in users)

    def why_cannot_post(self, key: str) -> str | None:
        room = self.rooms.get(key)
        if self.user is None:
            return "Log in to post."
        if room is None:
            return "You cannot post there."
        if key == SIGNUP:
            return None if room.open else "Sign-ups have closed, and the game has begun."
        if self.host and not self.player:
            return None
        if key != THREAD:
            return None if room.open else self._why_closed(room)
        if not self.player:
            return "You are a spectator: only the players and the host can post."
        return "The game is paused." if self.game.paused_at else self.view.why_silent

    def _why_closed(self, room: RoomRule) -> str:
        if room.kind == "line":
            return "This game has no host to write to."
        return "This chat is over." if self.game.finished else "This chat is closed for now."

"""Who is in an audience, and what one person may read and write."""

from collections.abc import Mapping
from types import MappingProxyType

from django.contrib.auth.models import AnonymousUser
from django.utils.functional import cached_property

import rules_engine
from games.access.rooms import (
    DEAD_CHAT,
    HYDRA,
    SIGNUP,
    SPECTATOR_CHAT,
    SPOILER_CHAT,
    THREAD,
    Company,
    RoomRule,
    Sealed,
    common_rooms,
    conversation_rooms,
    dead_chat_is_spoiled,
    hydra_key,
    line_key,
)
from games.models import Game, Host, Player
from games.table import Table, users_of
from mafiasite.accounts.models import User
from rules_engine import Audience, Onlooker, State, View, may_still_act
from rules_engine.game.state import Phase
from rules_engine.night.orders import is_ready
from rules_engine.phases import phases_so_far
from rules_engine.rules.ruleset import Ruleset

_KNOWS_TOO_MUCH = "You have seen this game's secrets, so you can only read here."


def informed_users(table: Table) -> set[int]:
    """Those who see everything without hosting: approved spectators, and the dead who chose to."""
    informed = set(table.game.informed_ids or ())
    if informed:
        # A repair can bring the dead back, and they must see nothing new from that moment.
        informed -= {*users_of(p for p in table.players if may_still_act(table.state, p.seat))}
    return informed


def readers(table: Table, audience: Audience) -> set[int] | None:
    """The users in an audience as things stand now; None if it is everyone."""
    if audience.public:
        return None
    if isinstance(audience, Sealed):
        return set(audience.users)
    holders = users_of(table.players[seat] for seat in audience.seats)
    informed = (host.user_id for host in table.hosts if host.sees_secrets)
    others = informed_users(table) | (audience.users if isinstance(audience, Company) else set())
    return {*holders, *informed, *others}


class Viewer:
    """One person at one game, and all that they may know of it."""

    # Whom a host is looking at the game as. See `ViewingAs`.
    viewing_as = ""
    # The cookies in which their browser notes what it has shown, until it has reported it.
    seen: Mapping[str, str] = MappingProxyType({})

    def __init__(self, table: Table, user: User | AnonymousUser | None) -> None:
        self.table = table
        self.game: Game = table.game
        self.user = user if isinstance(user, User) else None

    @cached_property
    def player(self) -> Player | None:
        return self.table.player_of(self.user.pk) if self.user else None

    @cached_property
    def host(self) -> Host | None:
        if self.user is None:
            return None
        return next((host for host in self.table.hosts if host.user_id == self.user.pk), None)

    @cached_property
    def may_look(self) -> bool:
        """To anyone else, an unlisted game answers exactly as one that does not exist."""
        if not self.game.unlisted or self.player or self.host:
            return True
        return self.user is not None and self.game.guests.filter(user=self.user).exists()

    def pen_name(self, key: str) -> str:
        """What they post and react as in a room. Empty for a visitor."""
        as_seat = self.player and not (key.startswith(HYDRA) and self.user)
        return self.player.name if self.player and as_seat else str(self.user or "")

    @property
    def own_hydra_chat(self) -> str:
        """Its key, or empty if they have none."""
        key = hydra_key(self.player.seat) if self.player and self.player.heads else ""
        return key if key and key in self.rooms else ""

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

    @cached_property
    def informed(self) -> bool:
        """Sees every secret, as a spectator or from the grave, but has none of a host's rights."""
        return self.user is not None and self.user.pk in informed_users(self.table)

    @property
    def spectates(self) -> bool:
        """In the gallery, without knowing the roles."""
        return self.user is not None and self.user.pk in (self.game.spectator_ids or ())

    @property
    def eyes(self) -> rules_engine.Viewer:
        if self.player:
            return self.player.seat
        return Onlooker.HOST if self.sees_secrets or self.informed else Onlooker.SPECTATOR

    @cached_property
    def view(self) -> View:
        """Only once the game has started."""
        return rules_engine.view(self.table.state, self.eyes)

    @property
    def secrets(self) -> State:
        """The whole state, for a page whose reader may know all of it. Anyone else is refused."""
        if not (self.sees_secrets or self.informed or self.game.finished):
            raise PermissionError("This viewer may not know the game's secrets")
        return self.table.state

    @property
    def rules(self) -> Ruleset:
        """As they were announced: without false roles, or any that a host has brought in since."""
        table = self.table
        return (table.dealer.rules if self.game.in_signup else table.state.rules).announced

    @property
    def phases(self) -> list[Phase]:
        return phases_so_far(self.table.state)

    @property
    def is_ready(self) -> bool:
        """Whether the night has stopped waiting for their seat."""
        return self.player is not None and is_ready(self.table.state, self.player.seat)

    def in_play(self, player: Player) -> bool:
        """Whether a seat may still act. A dead seat's last act is a secret from other players."""
        if self.moderates or player == self.player:
            return may_still_act(self.table.state, player.seat)
        return player.alive

    @cached_property
    def rooms(self) -> dict[str, RoomRule]:
        pairs = self.game.conversations
        if not (self.sees_secrets or self.informed or self.game.finished):
            pairs = [pair for pair in pairs if self.player and self.player.seat in pair]
        rules = common_rooms(self.table) | conversation_rooms(self.table, pairs)
        return {key: rule for key, rule in rules.items() if self.hears(rule.audience)}

    @property
    def main_room(self) -> str:
        return SIGNUP if self.game.in_signup else THREAD

    def hears(self, audience: Audience) -> bool:
        """Whether they are among its `readers`, without listing those for every room."""
        sees_all = (self.sees_secrets or self.informed) and not isinstance(audience, Sealed)
        return audience.public or sees_all or self._belongs_to(audience)

    def _belongs_to(self, audience: Audience) -> bool:
        if self.player and self.player.seat in audience.seats:
            return True
        if isinstance(audience, Sealed):
            return self.user is not None and self.user.pk in audience.users
        return self.spectates and isinstance(audience, Company)

    def why_cannot_post(self, key: str) -> str | None:
        return "Log in to post." if self.user is None else self._why_silent(key)

    def _why_silent(self, key: str) -> str | None:
        room = self.rooms.get(key)
        if room is None:
            return "You cannot post there."
        if key == SIGNUP:
            return None if room.open else "Sign-ups have closed, and the game has begun."
        if self.host and not self.player:
            return None
        if key != THREAD:
            return self._why_not_here(room) if room.open else self._why_closed(room)
        if not self.player:
            who = "the players" if self.game.turbo else "the players and the host"
            return f"You are a spectator: only {who} can post."
        if self.game.confirming:
            return "The thread opens once everyone has confirmed their role."
        return "The game is paused." if self.game.paused_at else self.view.why_silent

    @cached_property
    def _partner_has_looked(self) -> bool:
        """One member of a dead hydra has seen the secrets, and may have told the others."""
        may_have = self.player and self.player.heads and self.game.informed_ids is not None
        return bool(may_have and self.user and self.game.spoiled.filter(user=self.user).exists())

    def _why_not_here(self, room: RoomRule) -> str | None:
        if self.game.running and (self.informed or self._partner_has_looked):
            spoiled_room = DEAD_CHAT if dead_chat_is_spoiled(self.table) else SPOILER_CHAT
            own_line = self.player is not None and room.key == line_key(self.player.seat)
            return None if room.key == spoiled_room or own_line else _KNOWS_TOO_MUCH
        if not self._belongs_to(room.audience):
            return "You can read this room, but not write in it."
        if room.between and self.game.paused_at:
            return "The game is paused."
        if room.between and self.view.emoji_only:
            return "You were strangled, so you cannot send messages today."
        # They may have learnt the roles some other way since they came in, as a host does.
        in_gallery = room.key in (DEAD_CHAT, SPECTATOR_CHAT)
        if in_gallery and self.user and self.game.spoiled.filter(user=self.user).exists():
            return _KNOWS_TOO_MUCH
        return None

    def _why_closed(self, room: RoomRule) -> str:
        if room.between and not self.game.finished:
            return "Only the living can exchange messages."
        if room.is_earlier_part and not self.game.finished:
            return "This room has new members, and goes on under its tab."
        if room.kind == "line":
            return "This game has no host to write to."
        return "This chat is over." if self.game.finished else "This chat is closed for now."


class ViewingAs(Viewer):
    """A seat or a spectator, as a host looks through their eyes.

    It has no user, so nothing can be written, marked as read or fetched from anyone's own notes.
    """

    def __init__(self, table: Table, seat: int | None) -> None:
        super().__init__(table, None)
        self.player = None if seat is None else table.players[seat]
        self.viewing_as = self.player.name if self.player else "a spectator"
        holders = self.player.user_ids if self.player else ()
        self.informed = not informed_users(table).isdisjoint(holders)

    @property
    def spectates(self) -> bool:
        return self.player is None

    def why_cannot_post(self, key: str) -> str | None:
        return self._why_silent(key) or f"You are viewing as {self.viewing_as}, who can write here."

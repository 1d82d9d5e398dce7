"""Who may read and write what. Pages and pushes both ask here, and site staff get no exception."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from django.contrib.auth.models import AnonymousUser

import rules_engine
from games.models import Game, Host, Player
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Audience, Onlooker, View, may_still_act
from rules_engine.chats import chats
from rules_engine.game.audience import PUBLIC, only

SIGNUP = "signup"
THREAD = "thread"
DEAD_CHAT = "dead-chat"
SPECTATOR_CHAT = "spectator-chat"
SPOILER_CHAT = "spoiler-chat"
CONVERSATION = "messages-"

_KNOWN_HERE = "Everyone here knows the roles. No living player reads this until the end."
_KNOWS_TOO_MUCH = "You have seen this game's secrets, so you can only read here."


@dataclass(frozen=True, slots=True)
class Company(Audience):
    """An audience that includes the uninformed spectators."""

    users: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class RoomRule:
    key: str
    title: str
    kind: Literal["public", "chat", "line"]
    audience: Audience
    open: bool = True
    # Who can read it, in words, where that is not simply its members and the host.
    note: str = ""
    # The two seats of a private conversation.
    between: tuple[int, int] | None = None


def line_key(seat: int) -> str:
    """The room that one seat shares with the host."""
    return f"host-{seat + 1}"


def conversation_key(one: int, other: int) -> str:
    return f"{CONVERSATION}{min(one, other) + 1}-{max(one, other) + 1}"


def room_rules(table: Table) -> dict[str, RoomRule]:
    return _common_rooms(table) | _conversations(table, table.game.conversations)


def _common_rooms(table: Table) -> dict[str, RoomRule]:
    rules = [RoomRule(SIGNUP, "Sign-ups", "public", PUBLIC, open=table.game.in_signup)]
    if not table.game.in_signup:
        rules.append(RoomRule(THREAD, "Thread", "public", PUBLIC))
        rules += [
            RoomRule(chat.id, chat.title, "chat", PUBLIC, open=False)
            if table.game.finished and table.state.house.open_rooms
            else RoomRule(chat.id, chat.title, "chat", only(*chat.members), chat.open)
            for chat in chats(table.state)
        ]
        rules += [_at_the_end(table, rule) for rule in _gallery(table)]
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


def _gallery(table: Table) -> Iterator[RoomRule]:
    """The chats of those who are not playing. When the game ends, all who took part read them."""
    game, state = table.game, table.state
    watching = frozenset(game.spectator_ids or ())

    def room(key: str, title: str, audience: Audience, note: str) -> RoomRule:
        if not game.finished:
            return RoomRule(key, title, "chat", audience, note=note)
        everyone = Company(False, tuple(range(len(state.seats))), watching)
        note = "Open to the players and spectators, now that the game is over."
        return RoomRule(key, title, "chat", everyone, open=False, note=note)

    if state.house.dead_chat and state.deaths:
        if state.house.dead_see_secrets:
            yield room(DEAD_CHAT, "Dead chat", only(), _KNOWN_HERE)
        else:
            gone = only(*(seat for seat in state.deaths if not may_still_act(state, seat)))
            yield room(DEAD_CHAT, "Dead chat", gone, "No living player reads this until the end.")
    if game.spectator_ids is not None:
        note = "For those who do not know the roles. No player reads this until the end."
        yield room(SPECTATOR_CHAT, "Spectators' chat", Company(False, users=watching), note)
    # Where the dead see secrets in a chat of their own, the informed join them there.
    if game.informed_ids is not None and not _dead_chat_is_spoiled(table):
        yield room(SPOILER_CHAT, "Spoiler chat", only(), _KNOWN_HERE)


def _dead_chat_is_spoiled(table: Table) -> bool:
    return table.state.house.dead_chat and table.state.house.dead_see_secrets


def _conversations(table: Table, pairs: Iterable[list[int]]) -> dict[str, RoomRule]:
    """Only those with a first message, so a large table has no room for every pair."""
    rules = {}
    for a, b in pairs:
        state, key = table.state, conversation_key(a, b)
        is_open = not state.ending and state.seats[a].alive and state.seats[b].alive
        note = "No other living player can read this, or knows that it exists."
        note += "" if state.house.leaderless else " The host can read it."
        title = f"{table.names[a]} and {table.names[b]}"
        rule = RoomRule(key, title, "chat", only(a, b), is_open, note, (a, b))
        rules[key] = _at_the_end(table, rule)
    return rules


def _at_the_end(table: Table, rule: RoomRule) -> RoomRule:
    opened = table.game.finished and table.state.house.open_rooms
    return replace(rule, audience=PUBLIC, open=False, note="") if opened else rule


def informed_users(table: Table) -> set[int]:
    """Those who see everything without hosting: approved spectators, and the dead who chose to."""
    informed = set(table.game.informed_ids or ())
    if informed:
        # A repair can bring the dead back, and they must see nothing new from that moment.
        informed -= {p.user_id for p in table.players if may_still_act(table.state, p.seat)}
    return informed


def readers(table: Table, audience: Audience) -> set[int] | None:
    """The users in an audience as things stand now; None if it is everyone."""
    if audience.public:
        return None
    holders: Iterable[int | None] = (table.players[seat].user_id for seat in audience.seats)
    informed = (host.user_id for host in table.hosts if host.sees_secrets)
    others = informed_users(table) | (audience.users if isinstance(audience, Company) else set())
    return {user_id for user_id in (*holders, *informed, *others) if user_id is not None}


class Viewer:
    """One person at one game, and all that they may know of it."""

    # Whom a host is looking at the game as. See `Guise`.
    guise = ""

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

    @cached_property
    def may_look(self) -> bool:
        """To anyone else, an unlisted game answers exactly as one that does not exist."""
        if not self.game.unlisted or self.player or self.host:
            return True
        return self.user is not None and self.game.guests.filter(user=self.user).exists()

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

    @cached_property
    def rooms(self) -> dict[str, RoomRule]:
        pairs = self.game.conversations
        if not (self.sees_secrets or self.informed or self.game.finished):
            pairs = [pair for pair in pairs if self.player and self.player.seat in pair]
        rules = _common_rooms(self.table) | _conversations(self.table, pairs)
        return {key: rule for key, rule in rules.items() if self.hears(rule.audience)}

    @property
    def main_room(self) -> str:
        return SIGNUP if self.game.in_signup else THREAD

    def hears(self, audience: Audience) -> bool:
        """Whether they are among its `readers`, without listing those for every room."""
        if audience.public or self.sees_secrets or self.informed:
            return True
        return self._belongs_to(audience)

    def _belongs_to(self, audience: Audience) -> bool:
        if self.player and self.player.seat in audience.seats:
            return True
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
            return "You are a spectator: only the players and the host can post."
        if self.game.confirming:
            return "The thread opens once everyone has confirmed their role."
        return "The game is paused." if self.game.paused_at else self.view.why_silent

    def _why_not_here(self, room: RoomRule) -> str | None:
        if self.informed and self.game.running:
            spoiled_room = DEAD_CHAT if _dead_chat_is_spoiled(self.table) else SPOILER_CHAT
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
        if room.kind == "line":
            return "This game has no host to write to."
        return "This chat is over." if self.game.finished else "This chat is closed for now."


class Guise(Viewer):
    """A seat or a spectator, as a host looks through their eyes.

    It has no user, so nothing can be written, marked as read or fetched from anyone's own notes.
    """

    def __init__(self, table: Table, seat: int | None) -> None:
        super().__init__(table, None)
        self.player = None if seat is None else table.players[seat]
        self.guise = self.player.name if self.player else "a spectator"
        holder = self.player.user_id if self.player else None
        self.informed = holder in informed_users(table)

    @property
    def spectates(self) -> bool:
        return self.player is None

    def why_cannot_post(self, key: str) -> str | None:
        return self._why_silent(key) or f"You are viewing as {self.guise}, who can write here."

"""A game's rooms, each with its audience."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from games.access.made_rooms import made_rooms
from games.table import Table
from rules_engine import Audience, may_still_act
from rules_engine.chats import chats
from rules_engine.game.audience import PUBLIC, only
from rules_engine.text.words import listed

SIGNUP = "signup"
THREAD = "thread"
DEAD_CHAT = "dead-chat"
SPECTATOR_CHAT = "spectator-chat"
SPOILER_CHAT = "spoiler-chat"
CONVERSATION = "messages-"
HYDRA = "hydra-"

_KNOWN_HERE = "Everyone here knows the roles. No living player reads this until the end."


@dataclass(frozen=True, slots=True)
class Company(Audience):
    """An audience that includes the uninformed spectators."""

    users: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Sealed(Audience):
    """These users and nobody else, not even a host."""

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
    # For each part of a room that the host made, the key of its latest part.
    latest: str = ""

    @property
    def is_earlier_part(self) -> bool:
        return self.latest not in ("", self.key)


def line_key(seat: int) -> str:
    """The room that one seat shares with the host."""
    return f"host-{seat + 1}"


def hydra_key(seat: int) -> str:
    return f"{HYDRA}{seat + 1}"


def conversation_key(one: int, other: int) -> str:
    return f"{CONVERSATION}{min(one, other) + 1}-{max(one, other) + 1}"


def room_rules(table: Table) -> dict[str, RoomRule]:
    return common_rooms(table) | conversation_rooms(table, table.game.conversations)


def common_rooms(table: Table) -> dict[str, RoomRule]:
    rules = [RoomRule(SIGNUP, "Sign-ups", "public", PUBLIC, open=table.game.in_signup)]
    if not table.game.in_signup:
        rules.append(RoomRule(THREAD, "Thread", "public", PUBLIC))
        rules += [
            RoomRule(chat.id, chat.title, "chat", PUBLIC, open=False)
            if table.game.finished and table.house.open_rooms
            else RoomRule(chat.id, chat.title, "chat", only(*chat.members), chat.open)
            for chat in chats(table.state)
        ]
        others = (*_hydra_chats(table), *_made(table), *_gallery(table))
        rules += [_at_the_end(table, rule) for rule in others]
        # With no leader, the room only carries what the game tells a player.
        led = not table.house.leaderless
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


def _hydra_chats(table: Table) -> Iterator[RoomRule]:
    """Members write there under their own names, so with aliases it is theirs alone."""
    for player in table.players:
        if player.heads:
            audience, note = only(player.seat), ""
            if table.game.masked:
                members = frozenset(pk for pk, _, standing in player.heads if standing == "in")
                audience = Sealed(False, users=members)
                note = "Until the game is over, not even the host knows of this chat."
            title = f"{player.name} hydra chat"
            yield RoomRule(hydra_key(player.seat), title, "chat", audience, note=note)


def _made(table: Table) -> Iterator[RoomRule]:
    for room in made_rooms(table.game):
        present = room.present(table.state)
        for place, part in enumerate(room.parts):
            seats = [member.seat for member in present if member.first_part <= place]
            names = listed(table.names[seat] for seat in seats) if seats else "nobody"
            note = (
                f"In it: {names}. Of the living players, only they can read it. The host can too."
            )
            title = f"{room.title} (until {part.until})" if part.until else room.title
            is_open = not part.until and room.is_open(table.state)
            if not (part.until or table.game.finished):
                note += f" {room.hours_told}"
            yield RoomRule(part.key, title, "chat", only(*seats), is_open, note, latest=room.key)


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
    if game.informed_ids is not None and not dead_chat_is_spoiled(table):
        yield room(SPOILER_CHAT, "Spoiler chat", only(), _KNOWN_HERE)


def dead_chat_is_spoiled(table: Table) -> bool:
    return table.house.dead_chat and table.house.dead_see_secrets


def conversation_rooms(table: Table, pairs: Iterable[list[int]]) -> dict[str, RoomRule]:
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
    opened = table.game.finished and table.house.open_rooms
    return replace(rule, audience=PUBLIC, open=False, note="") if opened else rule

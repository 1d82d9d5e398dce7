"""The chats that come with a role, rather than with a side."""

from dataclasses import dataclass

from rules_engine.game.state import State
from rules_engine.rules.roles import ChatRoom, chat_trait

_INVITED = ChatRoom(name="Neighborhood")
MASONS = "masons"
_LODGE = ChatRoom(name="Masons", confirmed=True)


@dataclass(frozen=True, slots=True)
class Circle:
    id: str
    room: ChatRoom
    # The dead too.
    seats: tuple[int, ...]


def circles(state: State) -> list[Circle]:
    rules, found = state.rules, []
    may_grow = "masonize" in rules.abilities or "masonize" in state.granted
    for id_, room in sorted(({MASONS: _LODGE} | rules.chats if may_grow else rules.chats).items()):
        seats = tuple(n for n in range(len(state.seats)) if is_member(state, n, id_))
        if seats or any(id_ in rules.roles[seat.dealt].chats for seat in state.seats):
            found.append(Circle(f"chat-{id_}", room, seats))
    if "neighborize" in rules.abilities or "neighborize" in state.granted:
        guests: dict[int, list[int]] = {}
        for n, seat in enumerate(state.seats):
            for invitation in seat.under("neighbor"):
                guests.setdefault(invitation.by, []).append(n)
        found += [
            Circle(f"neighbors-{host}", _INVITED, tuple(sorted((host, *guests[host]))))
            for host in sorted(guests)
        ]
    return found


def is_member(state: State, number: int, chat: str) -> bool:
    seat = state.seats[number]
    if chat == MASONS and seat.under("mason"):
        return True
    # A recruit stays in their old chats, since leaving would give them away.
    roles = (state.rules.roles[role] for role in (seat.cast_as, seat.role))
    dealt_in = any(
        chat in role.chats and ("chats" not in role.backs_up or state.is_awake(number))
        for role in roles
    )
    return dealt_in and chat_trait(chat) not in seat.lost


def is_open(state: State, circle: Circle) -> bool:
    usual = "always" if state.house.gang_chat == "always" else "night"
    if state.ending or state.phase.kind != "day" or (circle.room.open or usual) == "always":
        return True
    return is_encrypted(state, circle.seats)


def is_encrypted(state: State, seats: tuple[int, ...] | list[int]) -> bool:
    return any(state.seats[seat].alive and state.works(seat, "encrypts") for seat in seats)

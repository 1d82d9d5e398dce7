"""Making a room, and changing its name, members and hours."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from games.access import line_key
from games.access.made_rooms import HOURS, MadeRoom, Member, Part, made_rooms
from games.core import notices
from games.core.consent import require_consent
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.models import LogEntry
from games.play.seats.seating import require_moderator
from rules_engine.game.audience import only
from rules_engine.text.words import listed

MAX_ROOMS = 50
MAX_TITLE = 40
# The kind of the log's entries. Each holds the plan from before it, for an undo.
ACT = "ArrangeRoom"


@dataclass(frozen=True, slots=True)
class Plan:
    """What a host wants a room to be."""

    title: str
    seats: Sequence[int]
    hours: str = "always"
    with_dead: bool = False


def plan_of(room: MadeRoom) -> Plan:
    return Plan(room.title, [member.seat for member in room.members], room.hours, room.with_dead)


def make(move: Move, plan: Plan, *, agreed: str | None = None) -> str:
    """Returns the room's id."""
    with _arranging(move) as locked:
        if len(locked.game.made_rooms) >= MAX_ROOMS:
            raise RefusedError(f"A game can have {MAX_ROOMS} such rooms. Use an old one again.")
        if not plan.seats:
            raise FieldError("seats", "Choose at least one member.")
        empty = MadeRoom(plan.title, "closed", False, (), ())
        return _carry_out(locked, empty, plan, agreed, with_history=False).id


def change(
    move: Move, room_id: str, plan: Plan, *, with_history: bool = False, agreed: str | None = None
) -> None:
    """Only `with_history` may those who join read what was said before."""
    with _arranging(move) as locked:
        room = next((room for room in made_rooms(locked.game) if room.id == room_id), None)
        if room is None:
            raise RefusedError("That room no longer exists.")
        _carry_out(locked, room, plan, agreed, with_history=with_history)


def plans_before(entries: QuerySet[LogEntry]) -> dict[str, Plan]:
    """By room, how each stood before the first of these entries changed it."""
    acts = entries.filter(command__type=ACT).order_by("-pk")
    return {entry.command["room"]: Plan(**entry.command["before"]) for entry in acts}


def put_back(locked: LockedGame, plans: dict[str, Plan]) -> None:
    """For an undo. Whoever returns to a room does not read what was said without them."""
    for room in made_rooms(locked.game):
        if room.id in plans:
            _store(locked, room, _arranged(locked, room, plans[room.id], with_history=False))


@contextmanager
def _arranging(move: Move) -> Iterator[LockedGame]:
    with writing(move) as locked:
        require_moderator(locked)
        yield locked


def _carry_out(
    locked: LockedGame, before: MadeRoom, plan: Plan, agreed: str | None, *, with_history: bool
) -> MadeRoom:
    _check(locked, before, plan)
    after = _arranged(locked, before, plan, with_history=with_history)
    if after == before:
        raise RefusedError("That changes nothing.")
    joined, left = _comings_and_goings(locked, before, after)
    if joined or left:
        require_consent(list(_warnings(locked, before, after, with_history=with_history)), agreed)
    done = f"changed the room “{before.title}”" if before.parts else f"made the room “{plan.title}”"
    facts = " ".join(_changes(locked, before, after))
    if joined and with_history:
        facts += " Those who join can read all of it."
    locked.log_host_act(
        ACT,
        f"{done[0].upper()}{done[1:]}. {facts}",
        room=after.id,
        before=asdict(plan_of(before)),
        story=f"The host {done}. {facts}",
    )
    _store(locked, before, after)
    return after


def _check(locked: LockedGame, before: MadeRoom, plan: Plan) -> None:
    if not 0 < len(plan.title) <= MAX_TITLE:
        raise FieldError("room_name", f"A room's name has 1 to {MAX_TITLE} characters.")
    others = (room for room in made_rooms(locked.game) if room != before)
    if any(room.title.casefold() == plan.title.casefold() for room in others):
        raise FieldError("room_name", "You have made a room of that name already.")
    if plan.hours not in HOURS:
        raise FieldError("hours", "Choose when the room is open.")
    if not all(0 <= seat < len(locked.players) for seat in plan.seats):
        raise FieldError("seats", "There is no such player in this game.")
    new = sorted({*plan.seats} - {member.seat for member in before.members})
    if not plan.with_dead and (dead := [seat for seat in new if not locked.players[seat].alive]):
        raise FieldError(
            "seats", f"To add {_names(locked, dead)}, let the dead stay in this room, below."
        )


def _arranged(locked: LockedGame, before: MadeRoom, plan: Plan, *, with_history: bool) -> MadeRoom:
    first_parts = {member.seat: member.first_part for member in before.members}
    seats = sorted({*plan.seats})
    members = tuple(Member(seat, first_parts.get(seat, 0)) for seat in seats)
    after = MadeRoom(plan.title, plan.hours, plan.with_dead, members, before.parts)
    joined, _ = _comings_and_goings(locked, before, after)
    joined = [*joined, *(seat for seat in seats if seat not in first_parts)]
    if not joined:
        return after
    if with_history:
        parts, start = before.parts, 0
    else:
        ended = (replace(part, until=part.until or str(locked.game.phase)) for part in before.parts)
        parts, start = (*ended, Part(_new_key(locked, before))), len(before.parts)
    members = tuple(Member(m.seat, start) if m.seat in joined else m for m in members)
    return replace(after, members=members, parts=parts)


def _new_key(locked: LockedGame, room: MadeRoom) -> str:
    """Not a count, from which a member could tell how many other rooms there are."""
    source = f"{locked.game.slug} {locked.now} {room.title} {len(room.parts)}"
    return f"room-{salted_hmac('made room', source).hexdigest()[:12]}"


def _comings_and_goings(
    locked: LockedGame, before: MadeRoom, after: MadeRoom
) -> tuple[list[int], list[int]]:
    was, now = ({m.seat for m in room.present(locked.state)} for room in (before, after))
    return sorted(now - was), sorted(was - now)


def _warnings(
    locked: LockedGame, before: MadeRoom, after: MadeRoom, *, with_history: bool
) -> Iterator[str]:
    joined, left = _comings_and_goings(locked, before, after)
    if joined:
        yield f"{_names(locked, joined)} will be told at once of “{after.title}” and its members."
    if joined and before.parts:
        yield (
            "They will be able to read all that has ever been said in it."
            if with_history
            else "They will read only what is said from now on."
        )
    if left:
        yield f"{_names(locked, left)} will be told, and can then read none of “{before.title}”."
    yield "What anyone has read cannot be taken back."


def _changes(locked: LockedGame, before: MadeRoom, after: MadeRoom) -> Iterator[str]:
    """What is new, in words that any member may read."""
    if after.title != before.title:
        yield f"It is now called “{after.title}”."
    if after.members != before.members or after.with_dead != before.with_dead:
        seats = [member.seat for member in after.present(locked.state)]
        yield f"In it: {_names(locked, seats) if seats else 'nobody'}."
    if after.with_dead != before.with_dead:
        yield "The dead stay in it." if after.with_dead else "The dead leave it."
    if after.hours != before.hours or not before.parts:
        yield after.hours_told


def _store(locked: LockedGame, before: MadeRoom, after: MadeRoom) -> None:
    """Only members old and new hear of it, in words that do not say whose doing it was."""
    game = locked.game
    rooms = [after if room == before else room for room in made_rooms(game)]
    game.made_rooms = [room.save() for room in (rooms if before.parts else [*rooms, after])]
    game.save(update_fields=["made_rooms"])
    if lines := list(_changes(locked, before, after)):
        notices.tell(locked, after.key, "This room", lines)
    joined, left = _comings_and_goings(locked, before, after)
    for seat in joined:
        _tell(locked, seat, f"You are now in “{after.title}”. See its tab.")
    for seat in left:
        _tell(locked, seat, f"You are no longer in “{before.title}”.")
    locked.changed(only(*(member.seat for member in after.present(locked.state))))


def _tell(locked: LockedGame, seat: int, text: str) -> None:
    """Never by mail, which would show whoever carries it who shares a room."""
    notices.notice(locked, line_key(seat), "A room", text)
    locked.changed(only(seat))
    notices.point_to_line(locked, seat, text, by_role=True)


def _names(locked: LockedGame, seats: Sequence[int]) -> str:
    return listed(locked.names[seat] for seat in seats)

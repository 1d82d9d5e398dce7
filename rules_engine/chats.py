"""Who may talk to whom, as far as the rules decide it."""

from dataclasses import dataclass

from rules_engine.game.state import State


@dataclass(frozen=True, slots=True)
class Chat:
    id: str
    title: str
    # Those who may read it now. Death ends that until the game is over.
    members: tuple[int, ...]
    open: bool


def chats(state: State) -> list[Chat]:
    def present(seats: list[int]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if state.ending or state.seats[seat].alive)

    found = []
    rule = state.house.gang_chat
    if rule != "never":
        is_open = rule == "always" or state.phase.kind == "night" or bool(state.ending)
        for side_id, side in sorted(state.rules.sides.items()):
            if gang := [seat for seat in range(len(state.seats)) if state.gang(seat) == side_id]:
                found.append(Chat(side_id, f"{side.name} chat", present(gang), is_open))
    for a, b in state.lovers:
        found.append(Chat(f"lovers-{a}-{b}", "Lovers' chat", present([a, b]), open=True))
    return found


def why_silent(state: State, seat: int) -> str | None:
    """Why this seat cannot post in the public thread now; None if it can."""
    if state.ending:
        return None
    if not state.seats[seat].alive:
        return "The dead cannot post until the game is over."
    if state.phase.kind == "night":
        return "The thread is locked at night."
    return None

"""Who may talk to whom, as far as the rules decide it."""

from rules_engine.circles import circles, is_encrypted
from rules_engine.circles import is_open as circle_is_open
from rules_engine.game.audience import Chat
from rules_engine.game.state import Phase, State
from rules_engine.moments import is_one_vote, variants


def chats(state: State) -> list[Chat]:
    def present(seats: list[int]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if state.ending or state.seats[seat].alive)

    found = []
    # A gang that can only be one player has nobody to talk to.
    alone = state.rules.only_gangster and not any(s.under("recruited") for s in state.seats)
    if state.house.gang_chat != "never" and not (alone or is_one_vote(state.house)):
        is_open = _gangs_may_talk(state)
        # A stand-in has nobody to talk to, and a room made for it would show that it exists.
        gangs = state.rules.gangs
        dealt = [
            state.gang(n) if seat.under("recruited") else gangs[seat.cast_as]
            for n, seat in enumerate(state.seats)
        ]
        founded = {gangs[seat.dealt] for seat in state.seats}
        for side_id, side in sorted(state.rules.sides.items()):
            gang = [seat for seat, own in enumerate(dealt) if own == side_id]
            if gang or side_id in founded:
                talks = is_open or (not state.house.blind_mafia and is_encrypted(state, gang))
                members = () if _is_still_alone(state, gang) else present(gang)
                found.append(Chat(_gang_chat(side_id), f"{side.name} chat", members, talks))
    for circle in circles(state):
        title, members = f"{circle.room.name} chat", present(list(circle.seats))
        found.append(Chat(circle.id, title, members, circle_is_open(state, circle)))
    for a, b in state.lovers:
        found.append(Chat(f"lovers-{a}-{b}", "Lovers' chat", present([a, b]), open=True))
    return found + [chat for variant in variants(state.house) for chat in variant.chats(state)]


def _is_still_alone(state: State, gang: list[int]) -> bool:
    """A gang of one that was dealt no chat. To get one would show a host's change to others."""
    if len(gang) != 1 or state.ending:
        return False
    seat = state.seats[gang[0]]
    return seat.cast_as == state.rules.as_set_up.only_gangster and not seat.under("recruited")


def _gang_chat(side_id: str) -> str:
    """A setup can call a side anything, and must not take the id of another room by that."""
    return side_id if side_id in ("mafia", "yakuza") else f"team-{side_id}"


def _gangs_may_talk(state: State) -> bool:
    if state.ending:
        return True
    if state.house.blind_mafia:
        return state.phase == Phase("night", 0)
    return state.house.gang_chat == "always" or state.phase.kind != "day"

"""What a repair or a ruling would do, from trying it in the engine. For a moderator only."""

from games.access import DEAD_CHAT, informed_users
from games.models import Player, Post
from games.table import Table
from rules_engine import Outcome, State, events, may_still_act
from rules_engine.text.roles import flip_label
from rules_engine.text.words import counted

_UNSAID = (events.ActedFor, events.Recast, events.Traced, events.Unvoted, events.Reopened)


def consequences(table: Table, outcome: Outcome) -> list[str]:
    said = (_sentence(table, event) for event in outcome.events if not isinstance(event, _UNSAID))
    lines = [line for line in said if line]
    before, after = table.state, outcome.state
    if before.phase == after.phase and not after.ending:
        lines += _dropped_votes(before, outcome)
    lines += [
        f"{player.name}'s player has seen spoilers, so they leave the seat, and it opens for a"
        " replacement."
        for player in spoiled_returners(table, after)
    ]
    return lines + _dead_chat_readers(table, after)


def team_changes(table: Table, after: State, seat: int) -> list[str]:
    before, name, lines = table.state, table.names[seat], []
    if before.gang(seat) != after.gang(seat):
        if len(before.team(seat)) > 1:
            lines.append(f"{name} loses the old team's chat, but still knows its members.")
        if len(after.team(seat)) > 1:
            lines.append(f"{name} learns who is on the new team, and can read its chat.")
    return lines


def _dead_chat_readers(table: Table, after: State) -> list[str]:
    """It spoils nobody by rule, but a dead mafioso may have said anything there."""
    before = table.state
    if not before.house.dead_chat or before.house.dead_see_secrets:
        return []
    said = Post.objects.filter(room__game=table.game, room__key=DEAD_CHAT)
    return [
        f"{player.name} could read {counted(count, 'post')} by others in the dead chat, and keeps"
        " the seat. If those gave anything away, replace them under Seats."
        for player in table.players
        if player.user_id
        and not may_still_act(before, player.seat)
        and may_still_act(after, player.seat)
        and player not in spoiled_returners(table, after)
        and (count := said.exclude(author__in=[*filter(None, player.author_ids)]).count())
    ]


def spoiled_returners(table: Table, after: State) -> list[Player]:
    """Seats that would have a part to play again, held by someone who knows too much."""
    before = table.state
    spoiled = {*table.game.spoiled.values_list("user_id", flat=True), *informed_users(table)}
    return [
        player
        for player in table.players
        if player.user_id is not None
        and _returns(before, after, player.seat)
        and (not spoiled.isdisjoint(player.user_ids) or before.seats[player.seat].sat_out)
    ]


def _returns(before: State, after: State, seat: int) -> bool:
    revived = after.seats[seat].alive and not before.seats[seat].alive
    return may_still_act(after, seat) and (revived or not may_still_act(before, seat))


def _sentence(table: Table, event: events.Event) -> str:
    match event:
        case events.Died(seat=seat, flip=flip):
            shown = f"flips {flip_label(table.state.rules, flip)}" if flip else "shows no role"
            return f"{table.names[seat]} dies{' of grief' * event.of_grief} and {shown}."
        case events.PhaseBegan(phase=phase):
            return f"This ends {table.state.phase.title}, and {phase.title} begins."
        case events.GameEnded():
            return f"This ends the game, and cannot be undone. {table.narrator.tell(event)}"
    return table.narrator.tell(event)


def _dropped_votes(before: State, outcome: Outcome) -> list[str]:
    if any(isinstance(event, events.Voted | events.Unvoted) for event in outcome.events):
        return []
    dropped = len(set(before.votes) - set(outcome.state.votes))
    return [f"This clears {counted(dropped, 'vote')}."] if dropped else []

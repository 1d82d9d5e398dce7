"""Two players and three cards. A vote for nobody accuses the card that lies face down."""

from rules_engine.endings import side_wins
from rules_engine.game.step import Step
from rules_engine.phases import finish


def settle_duel(step: Step) -> None:
    state, rules = step.state, step.state.rules
    accused = {target for _, target in state.votes}
    if len(state.votes) < len(state.seats) or len(accused) > 1:
        return
    cards: dict[int | None, str] = {n: seat.role for n, seat in enumerate(state.seats)}
    cards[None] = state.unseen or ""
    caught = bool(rules.gangs[cards[accused.pop()]])
    winner = next(role for role in cards.values() if rules.is_town(role) == caught)
    finish(step, side_wins(state, rules.roles[winner].side))

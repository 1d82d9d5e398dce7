"""Headings and notes for ballots and tallies."""

from rules_engine.day.arena import arena
from rules_engine.day.weights import Weights
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.game.votings import VOTINGS
from rules_engine.moments import variants


def voting_title(state: State) -> str:
    if state.wait:
        return "Waiting"
    return "Tiebreak" if state.tied else VOTINGS[state.voting].title


def weight_note(state: State, weights: Weights) -> str:
    for variant in variants(state.house):
        own = tuple((seat, 1 + more) for seat, more in variant.extra_weights(state).items())
        if own and own == weights:
            return variant.weight_note
    return "not every vote counts once"


def ballot_note(state: State, *, final: bool, hidden: bool) -> str:
    if state.tied:
        return "Your choice settles the tie at once. You will not be named."
    locked = "Once cast, a vote cannot be changed." if final else ""
    return _joined(_note(state), _secrecy(state) if hidden else "", locked)


def tally_note(state: State, *, hidden: bool) -> str:
    if state.wait:
        return Refusal.WAITING.message
    if state.dusk is not None:
        return Refusal.DUSK.message
    if state.tied:
        return "Voting has closed, and the tie is being broken."
    house, rules = state.house, state.rules.announced
    # With a secret role list it is always said, since leaving it out would rule a role out.
    may_mute = house.role_list == "secret" or any(r.power("mute") for r in rules.roles.values())
    counts = house.hammer or house.at_deadline == "nobody"
    nominal = counts and (may_mute or house.half_voice or house.rounds)
    if rules.has_secret_votes and house.role_list != "secret":
        nominal = True
    several = house.eliminations > 1 and state.voting == "single"
    return _joined(
        _note(state),
        f"The {house.eliminations} players with the most votes are out." if several else "",
        _secrecy(state) if hidden else "",
        "The majority shown ignores votes lost or gained in secret." if nominal else "",
    )


def _note(state: State) -> str:
    return _joined(VOTINGS[state.voting].note, Refusal.NOT_IN_ARENA.message if arena(state) else "")


def _secrecy(state: State) -> str:
    until = "the game is over" if state.house.secret_ballots else "voting closes"
    return f"Votes stay hidden until {until}."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

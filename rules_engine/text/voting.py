"""Headings and notes for ballots and tallies."""

from rules_engine.game.state import State, Voting

_TITLES: dict[Voting, str] = {
    "single": "Vote",
    "election": "Election of the mayor",
    "preliminary": "Preliminary vote",
    "final": "Final vote",
    "runoff": "Runoff",
    "last_words": "Last words",
    "duel": "Accusation",
}
# Most votes settles these, so a majority means nothing in them.
TITLES_WITHOUT_MAJORITY = (_TITLES["election"], _TITLES["preliminary"])
VOTING_NOTES: dict[Voting, str] = {
    "single": "",
    "election": "Most votes elects a mayor, whose vote counts twice. A tie waits a day.",
    "preliminary": "This vote eliminates nobody. A fresh final vote follows.",
    "final": "This vote decides who is eliminated.",
    "runoff": "Only the tied can be chosen. A second tie eliminates nobody.",
    "last_words": "Votes can still move, and are counted again at the deadline.",
    "duel": "The game ends when you both accuse the same player, or the hidden card.",
}


def voting_title(state: State) -> str:
    return "Tiebreak" if state.tied else _TITLES[state.voting]


def ballot_note(state: State, *, final: bool, hidden: bool) -> str:
    if state.tied:
        return "Your choice settles the tie at once. You will not be named."
    locked = "Once cast, a vote cannot be changed." if final else ""
    return _joined(VOTING_NOTES[state.voting], _secrecy(state) if hidden else "", locked)


def tally_note(state: State, *, hidden: bool) -> str:
    if state.tied:
        return "Voting has closed, and the tie is being broken."
    house, rules = state.house, state.rules.announced
    # With a secret role list it is always said, since leaving it out would rule a role out.
    may_mute = house.role_list == "secret" or any(r.power("mute") for r in rules.roles.values())
    counts = house.hammer or house.at_deadline == "nobody"
    nominal = counts and (may_mute or house.half_voice or house.rounds)
    if rules.has_secret_votes and house.role_list != "secret":
        nominal = True
    return _joined(
        VOTING_NOTES[state.voting],
        _secrecy(state) if hidden else "",
        "The majority shown ignores votes lost or gained in secret." if nominal else "",
    )


def _secrecy(state: State) -> str:
    until = "the game is over" if state.house.secret_ballots else "voting closes"
    return f"Votes stay hidden until {until}."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

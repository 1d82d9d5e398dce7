"""The kinds of vote that a day can hold. Most days have only the "single" one."""

from dataclasses import dataclass

# The share of a day that a vote takes which is not its main one.
SHORT_VOTE_SHARE = 0.25


@dataclass(frozen=True, slots=True)
class Voting:
    title: str
    # Announces it. "{about}" stands for those in a runoff, or whoever has last words.
    opening: str
    note: str = ""
    # Announces its close, if it eliminates nobody.
    closing: str = ""
    eliminates: bool = True
    # Its winner gains an office, so a vote in it is for a friend, and no poll narrows it.
    elects: bool = False
    # Heads its count in the story of a finished game.
    heading: str = "Final votes"
    # The share of the day that is left after it.
    leaves: float = 0
    # Whatever the house rules say: open ballots, votes for oneself, and votes for nobody.
    always_open: bool = False
    self_votes: bool = False
    nobody_votes: bool | None = None
    # It ends the game as soon as all agree.
    ends_on_agreement: bool = False

    @property
    def count_title(self) -> str:
        return "Final votes" if self.eliminates else "Votes"


# A variant adds its own.
VOTINGS = {
    "single": Voting("Vote", "The day's vote is open."),
    "preliminary": Voting(
        "Preliminary vote",
        "The preliminary vote is open.",
        "This vote eliminates nobody. A fresh final vote follows.",
        "The preliminary vote has closed.",
        eliminates=False,
        heading="Preliminary votes",
        leaves=SHORT_VOTE_SHARE,
    ),
    "final": Voting(
        "Final vote",
        "The final vote is open, and sealed: a vote cannot be changed.",
        "This vote decides who is eliminated.",
    ),
    "runoff": Voting(
        "Runoff",
        "There is a runoff between {about}.",
        "Only the tied can be chosen. A second tie eliminates nobody.",
        heading="Runoff",
    ),
    "last_words": Voting(
        "Last words",
        "Before the vote falls, {about} has last words.",
        "Votes can still move, and are counted again at the deadline.",
    ),
}

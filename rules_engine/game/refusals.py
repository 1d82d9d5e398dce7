"""Why a command was not carried out. No refusal depends on something the sender cannot know."""

from enum import Enum


class Refusal(Enum):
    GAME_OVER = "The game is over."
    NO_SUCH_SEAT = "There is no such player in this game."
    NO_SUCH_CLOCK = "That deadline is not running."
    DEAD = "You are dead, so you can no longer do that."
    TARGET_DEAD = "That player is already dead."

    NOT_DAY = "That can only be done by day."
    VOTING_CLOSED = "Voting has closed, and the tie is being broken."
    VOTE_LOCKED = "Votes are locked in LyLo: yours cannot be changed or withdrawn."
    NO_SELF_VOTE = "You cannot vote for yourself in this game."
    NO_NOBODY_VOTE = "You cannot vote for no elimination in this game."
    NOT_TIED = "Choose one of those who are tied."

    NO_VOTE_YET = "Day 0 is for introductions: there is no vote."
    VOTE_FINAL = "A final vote cannot be changed or withdrawn."
    MUST_VOTE = "Voting is compulsory: you can move your vote, but not withdraw it."
    MUTED = "You were muted last night, so you cannot vote today."
    NO_BALLOT = "Your role acts in place of voting."
    SILENT = "You cannot post in the thread now."

    TOO_EARLY = "That cannot be used this early in the game."
    NOT_NIGHT = "That can only be done at night."
    NO_SUCH_ABILITY = "You have no such ability."
    NO_SHOTS = "You have already used that up."
    ALREADY_DECIDED = "That choice has been made and cannot be changed."
    MUST_ACT = "You cannot pass on that: choose a player."
    SEND_FIRST = "You still have an order or a vote to send. That will count in place of sleep."
    WRONG_TARGET_COUNT = "That is not the number of players that this action takes."
    NO_SELF_TARGET = "You cannot choose yourself."
    TARGET_TEAMMATE = "You cannot choose a member of your own team."
    REPEATED_TARGET = "You cannot protect the same player two nights running."
    INDECISIVE = "You cannot choose the same player two nights running."
    SAME_TWICE = "Choose two different players."
    ONLY_SELF = "That action takes no target but yourself."
    NOT_THIS_PHASE = "Your role cannot use that in this phase."
    DORMANT = "You are a backup, and have not been called on yet."
    ONCE_A_DAY = "You have already done that today."
    TEXT_MISSING = "That order needs some words: write them, or pass."
    TEXT_TOO_LONG = "That text is longer than this order can carry."
    NO_TEXT = "That order carries no text."
    BAD_CARRIER = "Only a living member of your team can carry the kill."
    NO_CARRIER = "Whoever sends this order carries it out; nobody else can be named."

    ALREADY_REMOVED = "That player has already been modkilled."
    NOT_DEAD = "That player is alive."
    NO_SUCH_ROLE = "This game has no such role."
    SAME_ROLE = "That player already has that role."
    ADDICTS_GAME = (
        "A game with a drug addict turns on the doctor, so those two roles cannot change."
    )
    NOT_IN_A_DUEL = "A duel needs both players and all three cards. Call a draw, or abandon it."
    NO_SUCH_VOTE = "That player has no vote to cancel."
    NO_SUCH_ORDER = "That player has no such order waiting."
    NOTHING_TO_TELL = "A result needs some words."

    @property
    def message(self) -> str:
        return self.value

"""What the poster is told when something that looks like a command does not count."""

BROKEN = "A tag around your vote is broken, so it was not counted and your old vote stands."
BROKEN_OTHER = "A tag around your claim or nomination is broken, so it was not recorded."
EMPTY = "Your vote names nobody, so it was not counted and your old vote stands."
EMPTY_OTHER = "Your claim or nomination names nothing, so it was not recorded."
MAYBE_QUOTED = "Your vote may be part of a quote, so it was not counted and your old vote stands."
MAYBE_QUOTED_OTHER = "A claim or nomination that may be part of a quote is not recorded."
NO_DICE_HERE = "Dice roll only in the thread of a running game, so nothing is rolled."
NO_SHOT_HERE = "A /shoot does nothing here, so no shot is fired."
NOT_HERE = "Votes and claims do not count here."
SLASH_ONLY = "Only /vote and /unvote count in this game, so your old vote stands."
SPOILER = "A vote inside a spoiler does not count, so your old vote stands."
SPOILER_OTHER = "A claim or nomination inside a spoiler is not recorded."
STRAY_ROLL = "A /roll or /pick must begin its own line, in plain sight, so that one is not rolled."
STRAY_SHOT = "A /shoot must begin its own line, in plain sight, so that one is not fired."
TABLE = "A vote inside a table does not count, so your old vote stands."
TABLE_OTHER = "A claim or nomination inside a table is not recorded."
UNKNOWN = "Your vote is inside markup that this site does not know, so your old vote stands."
UNKNOWN_OTHER = "A claim or nomination inside markup that this site does not know is not recorded."
# These are untrue of a post that does change the vote.
OLD_VOTE_STANDS = (BROKEN, EMPTY, MAYBE_QUOTED, SLASH_ONLY, SPOILER, TABLE, UNKNOWN)

# How a question before posting begins.
WHY_BROKEN = "A tag around your vote is broken."
WHY_EMPTY = "Your vote names nobody."
WHY_LOOKALIKE = "That looks like a vote, but is not written as /vote or /unvote."
WHY_MAYBE_QUOTED = "That vote may be part of what you are quoting."
WHY_SLASH_ONLY = "Only /vote and /unvote count in this game."
WHY_TABLE = "That vote is inside a table."
WHY_UNKNOWN = "Your vote is inside markup that this site does not know."


def switched_off(kind: str) -> str:
    return f"Your /{kind} is plain text here, and does not count."


def too_many(limit: int, things: str) -> str:
    return f"A post can have at most {limit} {things}. Take some out, or put them in a quote."

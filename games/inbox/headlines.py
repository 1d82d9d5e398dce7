"""One sentence for a bundle of letters, whichever way it leaves."""

from collections.abc import Sequence

from games.inbox.models import Kind, Letter

SEVERAL = {Kind.MENTION: "You were mentioned {} times.", Kind.VOTE: "You were voted for {} times."}


def headline_of(letters: Sequence[Letter]) -> str:
    last = letters[-1]
    kind = Kind(last.kind)
    if kind == Kind.DEADLINE and last.game:
        # The inbox says how long is left, but a letter can be late.
        return f"The deadline of {last.game.phase} is near."
    if kind in SEVERAL and len(letters) > 1:
        return SEVERAL[kind].format(len(letters))
    return last.text

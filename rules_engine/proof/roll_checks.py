"""Whether the thread told the truth about its public dice."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rules_engine.game.events import Drew
from rules_engine.proof import dice
from rules_engine.proof.export import Export

_POST_NUMBER = re.compile(r"#([0-9]{1,9})\.$")


def roll_notices(export: Export) -> list[str]:
    posts = (post for room in export.rooms if room.key == "thread" for post in room.posts)
    return [post.source for post in posts if (post.kind, post.heading) == ("notice", dice.HEADING)]


def roll_draws(export: Export) -> dict[str, list[Drew]]:
    """By post. Other checks compare the draws with the seed of their deal."""
    deals = [*(export.proof.redeals if export.proof else ()), export.randomness]
    found = defaultdict(list)
    for made in (made for deal in deals if deal for made in deal.draws):
        if made.purpose == dice.PURPOSE and made.phase_label.startswith("post "):
            found[made.phase_label].append(made.event)
    return found


def roll_faults(export: Export) -> Iterator[str]:
    untold = roll_draws(export)
    for notice in roll_notices(export):
        first, *lines = notice.split("\n")
        found = _POST_NUMBER.search(first)
        draws = untold.pop(label := dice.label(int(found[1]) if found else 0), [])
        # With no proof, the draws of a deal that was thrown in are not in the export.
        if (draws or export.proof) and not _fits(lines, draws):
            yield f"the result told for {label} is not the one that was drawn"
    yield from (f"the thread does not tell the roll of {label}" for label in untold)


def _fits(lines: list[str], draws: list[Drew]) -> bool:
    try:
        rolls = [dice.read_roll(line.partition(dice.ARROW)[0]) for line in lines]
    except dice.DiceError:
        return False
    asked = list(enumerate(size for roll in rolls for size in roll.sizes))
    made = [(drew.counter, drew.size) for drew in draws if 0 <= drew.index < drew.size]
    whole = asked == made and len(made) == len(draws)
    return whole and lines == dice.result_lines(rolls, draws)

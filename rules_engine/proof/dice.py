"""Public dice: what a `/roll` or a `/pick` asks for, its draws, and the line that tells its result.

A check reads these lines back from a finished game's thread, so their form must never change.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules_engine.game.audience import HOSTS
from rules_engine.game.draws import draw
from rules_engine.game.events import Drew

# Of the notice that follows a post with rolls. Its first line ends with that post's number.
HEADING = "A roll"
PURPOSE = "roll"
ARROW = " → "
MAX_ROLLS = 10
MAX_DICE = 20
MAX_SIDES = 1000
MAX_CHOICES = 100
MAX_CHOICE_LENGTH = 80

# Words may follow, but nothing that reads as more of the sum.
_DICE = re.compile(
    r"([0-9]{0,6})d([0-9]{1,6})(?: ?([+-]) ?([0-9]{1,6}))?"
    r"(?:[.,:;!]?$|[.,:;!]? (?![-+\u2212*×/0-9]|[dx] ?[0-9]))",
    re.IGNORECASE,
)


class DiceError(ValueError):
    """Its message is a sentence for whoever typed the roll."""


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"/roll {self.count}d{self.sides}{f'{self.bonus:+}' if self.bonus else ''}"

    @property
    def sizes(self) -> list[int]:
        return [self.sides] * self.count

    def result(self, drawn: Sequence[int]) -> str:
        faces = [index + 1 for index in drawn]
        terms = " + ".join(map(str, faces))
        if self.bonus:
            terms += f" {'+' if self.bonus > 0 else '-'} {abs(self.bonus)}"
        return f"{terms} = {sum(faces) + self.bonus}" if self.bonus or faces[1:] else terms


@dataclass(frozen=True, slots=True)
class Pick:
    choices: tuple[str, ...]

    def __str__(self) -> str:
        return f"/pick {', '.join(self.choices)}"

    @property
    def sizes(self) -> list[int]:
        return [len(self.choices)]

    def result(self, drawn: Sequence[int]) -> str:
        return self.choices[drawn[0]]


Roll = Dice | Pick


def read_roll(line: str) -> Roll:
    """From a line that begins with its command."""
    command, _, rest = " ".join(line.split()).partition(" ")
    return _pick(rest) if command.lower() == "/pick" else _dice(rest)


def _dice(text: str) -> Dice:
    if (found := _DICE.match(text)) is None:
        raise DiceError("Write a roll as /roll 2d6 or /roll d20+3, with one kind of die to a line.")
    count, sides, sign, bonus = found.groups()
    dice = Dice(int(count or 1), int(sides), int(sign + bonus) if bonus else 0)
    if not 1 <= dice.count <= MAX_DICE:
        raise DiceError(f"A roll has 1 to {MAX_DICE} dice.")
    if not 2 <= dice.sides <= MAX_SIDES:
        raise DiceError(f"A die has 2 to {MAX_SIDES:,} sides.")
    return dice


def _pick(text: str) -> Pick:
    choices = tuple(filter(None, map(str.strip, re.split("[,，、]", text))))  # noqa: RUF001
    if not 2 <= len(choices) <= MAX_CHOICES:
        raise DiceError(
            f"A pick needs 2 to {MAX_CHOICES} choices with commas between: /pick Ann, Bob, Cat."
        )
    if max(map(len, choices)) > MAX_CHOICE_LENGTH:
        raise DiceError(f"A choice in a pick has at most {MAX_CHOICE_LENGTH} characters.")
    if ARROW.strip() in text:
        raise DiceError("A choice in a pick cannot hold “→”, which marks the result.")
    return Pick(choices)


def label(post_number: int) -> str:
    return f"post {post_number}"


def throw(seed: str, post_number: int, rolls: Sequence[Roll]) -> list[Drew]:
    """A post's number is used once, so nothing can make its dice fall again or otherwise."""
    sizes, at = (size for roll in rolls for size in roll.sizes), label(post_number)
    return [
        Drew(HOSTS, at, PURPOSE, None, n, size, draw(seed, at, PURPOSE, None, n, size))
        for n, size in enumerate(sizes)
    ]


def results(rolls: Sequence[Roll], draws: Sequence[Drew]) -> Iterator[str]:
    drawn = (drew.index for drew in draws)
    return (roll.result([next(drawn) for _ in roll.sizes]) for roll in rolls)


def result_lines(rolls: Sequence[Roll], draws: Sequence[Drew]) -> list[str]:
    told = zip(rolls, results(rolls, draws), strict=True)
    return [f"{roll}{ARROW}{result}" for roll, result in told]

"""A bot's luck. It has a seed of its own, so that it shares nothing with the game's draws."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class Dice:
    """The same label and purpose always give the same throw."""

    label: str

    def below(self, purpose: str, size: int) -> int:
        digest = hashlib.blake2b(f"{self.label}|{purpose}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % size

    def pick(self, purpose: str, among: Sequence[Item]) -> Item:
        return among[self.below(purpose, len(among))]

    def chance(self, purpose: str, percent: int) -> bool:
        return self.below(purpose, 100) < percent

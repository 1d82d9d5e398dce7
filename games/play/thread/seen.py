"""Which posts of a room have been on a reader's screen."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

# Past this many, the furthest runs are forgotten, so that their posts are unread again.
MAX_RUNS = 40
_RUN = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")


@dataclass(frozen=True, slots=True)
class Seen:
    """Runs of post numbers, in order and apart. As text: `1-40_97-100`."""

    runs: tuple[tuple[int, int], ...] = ()

    @classmethod
    def of(cls, runs: Iterable[tuple[int, int]]) -> "Seen":
        joined: list[tuple[int, int]] = []
        for first, last in sorted(run for run in runs if 0 < run[0] <= run[1]):
            if joined and first <= joined[-1][1] + 1:
                joined[-1] = joined[-1][0], max(last, joined[-1][1])
            else:
                joined.append((first, last))
        return cls(tuple(joined[:MAX_RUNS]))

    @classmethod
    def parse(cls, text: str) -> "Seen":
        """Whatever is not a run counts for nothing."""
        found = map(_RUN.fullmatch, text.split("_", MAX_RUNS))
        return cls.of((int(run[1]), int(run[2])) for run in found if run)

    @classmethod
    def stored(cls, number: int, ahead: str) -> "Seen":
        """From the fields of a `ReadMark`."""
        return cls.parse(f"1-{number}_{ahead}" if number else ahead)

    def __str__(self) -> str:
        return "_".join(f"{first}-{last}" for first, last in self.runs)

    def __or__(self, other: "Seen") -> "Seen":
        return Seen.of(self.runs + other.runs)

    def __contains__(self, number: int) -> bool:
        return any(first <= number <= last for first, last in self.runs)

    def __len__(self) -> int:
        return sum(last - first + 1 for first, last in self.runs)

    def up_to(self, number: int) -> "Seen":
        return Seen.of((first, min(last, number)) for first, last in self.runs)

    def first_unread(self, start: int = 1) -> int:
        return next((last + 1 for first, last in self.runs if first <= start <= last), start)

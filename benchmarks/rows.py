"""A line of the report: what was measured, and whether it reached its target."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil


@dataclass(frozen=True, slots=True)
class Row:
    work: str
    found: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        mark = ("ok" if self.met else "MISS") if self.target else ""
        return f"  {mark:4}  {self.work}: {self.found}" + (f" [{self.target}]" * bool(self.target))


def ratio(work: str, ours: float, peer: float) -> Row:
    """Times are in seconds."""
    return Row(work, f"{timed(ours)} beside {timed(peer)}, {peer / ours:.1f} times faster")


def faster(work: str, ours: float, peer: float, must: float, aim: float) -> Row:
    found = ratio(work, ours, peer).found
    return Row(work, found, f"at least {must:g}, aim {aim:g}", peer / ours >= must)


def no_slower(work: str, ours: float, base: float, most: float, aim: float | None = None) -> Row:
    found = f"{timed(ours)} beside {timed(base)}, {ours / base:.2f} times the time"
    target = f"at most {most:g}" + (f", aim {aim:g}" if aim else "")
    return Row(work, found, target, ours / base <= most)


def at_most(work: str, value: float, most: float, unit: str = "") -> Row:
    return Row(work, f"{value:,.4g} {unit}".strip(), f"at most {most:g}", value <= most)


def timed(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[ceil(share * len(ordered)) - 1]

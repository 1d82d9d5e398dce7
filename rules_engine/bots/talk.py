"""What bots say in public, and how they read it back, from each other and from people."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

# A seat, and whether it is said to be mafia.
Verdict = tuple[int, bool]

_CLAIM = re.compile(r"/claim +([^\n.!?;,]{1,60})", re.IGNORECASE)
_VERDICT = r" is (not )?(mafia|scum|guilty|town|innocent)(?=[.!]| *$)"
_PLAIN = ("vt", "vanilla", "town")


@dataclass(frozen=True, slots=True)
class Claim:
    seat: int
    role: str
    # False for a role that the mafia need not fear.
    power: bool = True
    verdicts: tuple[Verdict, ...] = ()


def standing(said: Iterable[Claim]) -> dict[int, Claim]:
    """Each seat's latest role, with every verdict that it has given."""
    claims: dict[int, Claim] = {}
    for claim in said:
        earlier = dict(claims[claim.seat].verdicts) if claim.seat in claims else {}
        verdicts = tuple((earlier | dict(claim.verdicts)).items())
        claims[claim.seat] = Claim(claim.seat, claim.role, claim.power, verdicts)
    return claims


def words(claim: Claim, names: Sequence[str]) -> str:
    verdicts = (f"{names[s]} is {'mafia' if guilty else 'town'}." for s, guilty in claim.verdicts)
    return f"/claim {claim.role}\n\n{' '.join(verdicts)}".strip()


def hear(
    posts: Iterable[tuple[int, str]], names: Sequence[str], plain_roles: Iterable[str]
) -> list[Claim]:
    """The claims in these posts, each a seat and its text. A verdict needs a claim before it."""
    seats = {name.casefold().removesuffix(" (bot)"): seat for seat, name in enumerate(names)}
    seats |= {name.casefold(): seat for seat, name in enumerate(names)}
    plain = {*_PLAIN, *(role.casefold() for role in plain_roles)}
    roles: dict[int, str] = {}
    said = []
    for seat, text in posts:
        own = "\n".join(line for line in text.splitlines() if not line.lstrip().startswith(">"))
        if claimed := _CLAIM.findall(own):
            roles[seat] = claimed[-1].strip()
        if seat in roles and ((verdicts := tuple(_verdicts(own, seats))) or claimed):
            said.append(Claim(seat, roles[seat], roles[seat].casefold() not in plain, verdicts))
    return said


def _verdicts(text: str, seats: dict[str, int]) -> Iterator[Verdict]:
    """Found from the names, since a name can hold a full stop."""
    names = "|".join(map(re.escape, seats))
    for found in re.finditer(rf"(?:^|[.!] +)@?({names}){_VERDICT}", text.casefold(), re.MULTILINE):
        yield seats[found[1]], (found[3] in ("mafia", "scum", "guilty")) != bool(found[2])

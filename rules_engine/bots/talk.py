"""What bots say in public, and how they read it back, from each other and from people."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

# A seat, and whether it is said to be mafia.
Verdict = tuple[int, bool]

_CLAIM = re.compile(r"/claim +([^\n.!?;,]{1,60})", re.IGNORECASE)
_VERDICT = r" (not )?(mafia|scum|guilty|town|innocent)(?=[.!]| *$)"
_PLAIN = ("vt", "vanilla", "town")


@dataclass(frozen=True, slots=True)
class Claim:
    seat: int
    role: str
    # False for a role that the mafia need not fear.
    power: bool = True
    verdicts: tuple[Verdict, ...] = ()
    # What its results suggest, but do not prove.
    leans: tuple[Verdict, ...] = ()


def standing(said: Iterable[Claim]) -> dict[int, Claim]:
    """Each seat's latest role, with every verdict that it has given."""
    claims: dict[int, Claim] = {}
    for claim in said:
        if earlier := claims.get(claim.seat):
            verdicts = tuple(dict(earlier.verdicts + claim.verdicts).items())
            leans = tuple(dict(earlier.leans + claim.leans).items())
            claims[claim.seat] = Claim(claim.seat, claim.role, claim.power, verdicts, leans)
        else:
            claims[claim.seat] = claim
    return claims


def words(claim: Claim, names: Sequence[str]) -> str:
    verdicts = (
        f"{names[seat]} {verb} {'mafia' if guilty else 'town'}."
        for verb, said in (("is", claim.verdicts), ("looks like", claim.leans))
        for seat, guilty in said
    )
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
        if seat not in roles:
            continue
        verdicts, leans = (tuple(_verdicts(own, verb, seats)) for verb in ("is", "looks like"))
        if claimed or verdicts or leans:
            power = roles[seat].casefold() not in plain
            said.append(Claim(seat, roles[seat], power, verdicts, leans))
    return said


def _verdicts(text: str, verb: str, seats: dict[str, int]) -> Iterator[Verdict]:
    """Found from the names, since a name can hold a full stop."""
    names = "|".join(map(re.escape, seats))
    sentence = rf"(?:^|[.!] +)@?({names}) {verb}{_VERDICT}"
    for found in re.finditer(sentence, text.casefold(), re.MULTILINE):
        yield seats[found[1]], (found[3] in ("mafia", "scum", "guilty")) != bool(found[2])

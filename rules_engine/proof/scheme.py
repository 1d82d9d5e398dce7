"""From the server's secret and the players' luck to a seat order and a seed.

docs/fair-deal.md gives the same steps for other languages. Finished games depend on every byte.
"""

import hashlib
import hmac
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rules_engine.game.audience import HOSTS
from rules_engine.game.draws import draw
from rules_engine.game.events import Drew

SCHEME = 1
# A start post is known by these words.
SETUP_HASH_LABEL = "Hash of the setup:"


class Entrant(NamedTuple):
    name: str
    luck: str


def commitment(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def chained(root: str, depth: int) -> str:
    """A rematch takes the link before its game's, so its secret was fixed just as early."""
    for _ in range(depth):
        root = commitment(root)
    return root


def setup_hash(secret: str, setup_text: str) -> str:
    """Keyed by the secret, so that nobody can find a secret setup by trying the likely ones."""
    return _keyed(secret, ["setup", setup_text])


def seat_order(secret: str, entrants: Sequence[Entrant], *, shuffled: bool) -> list[int]:
    """For each seat, its player's place in the order of signing up."""
    waiting = list(range(len(entrants)))
    if not shuffled:
        return waiting
    seed = _keyed(secret, ["order", *_lines(entrants)])
    count = len(entrants)
    return [waiting.pop(draw(seed, "deal", "order", None, n, count - n)) for n in range(count)]


def deal_seed(secret: str, seated: Sequence[Entrant], redeals: int) -> str:
    """A redeal changes only the number, so it gives nobody a new choice."""
    return _keyed(secret, ["seed", str(redeals), *_lines(seated)])


def deal_flavour(seed: str, seats: int, names: int) -> tuple[list[int | None], list[Drew]]:
    """Which name each seat gets. No role is read, so none can show through."""
    size = max(seats, names) if names else 0
    deck: list[int | None] = [n if n < names else None for n in range(size)]
    draws = [
        Drew(HOSTS, "deal", "flavour", None, n, left, draw(seed, "deal", "flavour", None, n, left))
        for n, left in enumerate(range(size, max(0, size - seats), -1))
    ]
    return [deck.pop(drew.index) for drew in draws] or [None] * seats, draws


def draws_hash(draws: Iterable[Drew]) -> str:
    """For the end post, so that no draw can be dropped from a copy or added to it."""
    lines = (
        f"{d.phase}|{d.purpose}|{'' if d.seat is None else d.seat}|{d.counter}|{d.size}|{d.index}"
        for d in draws
    )
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()


def plain(text: str) -> str:
    """One spelling of a name or of luck, and without the tab and line break that part them."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def _lines(entrants: Sequence[Entrant]) -> list[str]:
    return [f"{plain(name)}\t{plain(luck)}" for name, luck in entrants]


def _keyed(secret: str, lines: Sequence[str]) -> str:
    return hmac.digest(bytes.fromhex(secret), "\n".join(lines).encode(), "sha256").hex()

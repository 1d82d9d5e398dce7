"""Randomness that anyone can repeat from the seed, in any language and any Python version."""

import hashlib
import hmac
import secrets

METHOD = 1


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_from(number: int, game: int = 0) -> str:
    """A seed for scripts and tests. It is guessable, so never use one for a real game."""
    return hashlib.sha256(f"mafiasite seed {number} {game}".encode()).hexdigest()


def draw(seed: str, phase: str, purpose: str, seat: int | None, counter: int, size: int) -> int:
    """An index below `size`. Each draw has its own label, so none depends on those before it."""
    label = f"{METHOD}|{phase}|{purpose}|{'' if seat is None else seat}|{counter}"
    # The bias of reducing 256 bits to a table's size is far too small ever to be seen.
    return int.from_bytes(hmac.digest(bytes.fromhex(seed), label.encode(), "sha256")) % size

"""The sum behind a rating, which docs/community.md explains."""

SIDES = ("town", "mafia")
PAR = 1000
# Imagined games, so that a few real ones cannot make a setup or a player look extreme.
EVEN_GAMES = 4
PAR_GAMES = 10


def chance(won: int, played: int) -> int:
    """In per cent, for a side with this history in a setup."""
    return _rounded(100 * (won + EVEN_GAMES // 2), played + EVEN_GAMES)


def rating(played: int, won: int, chances: int) -> int | None:
    """`chances` is the sum of their side's chance in each game."""
    return PAR + _rounded(10 * (100 * won - chances), played + PAR_GAMES) if played else None


def _rounded(top: int, bottom: int) -> int:
    """Halves go up, as on paper. `round` would take them to the even number."""
    return (2 * top + bottom) // (2 * bottom)

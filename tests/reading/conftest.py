from tests.games.conftest import classic, classic_day, day

__all__ = ["classic", "classic_day", "day"]

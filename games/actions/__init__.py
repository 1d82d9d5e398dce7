"""Every write to a game. Each goes through `path.writing`, under that game's lock."""

"""What the game's own notices are written from. Pages read the same."""

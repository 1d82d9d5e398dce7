"""Pages of table mode. Every one of them is for the game's host alone."""

"""Making a game, its setup and rules, and dealing it."""

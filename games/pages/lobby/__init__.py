"""The pages outside any game: the lobby and the rulebooks."""

"""The moderator's assistant for a game played in one room."""

"""Joining a game, and what a host asks of those who do."""

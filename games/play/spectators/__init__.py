"""Spectators, the dead, and private messages."""

"""Trying a setup before people play it: its odds, and games against bots."""

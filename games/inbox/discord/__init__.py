"""Webhooks: public news in a Discord channel, for the site and for each game."""

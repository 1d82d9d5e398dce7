"""Telling people: the in-site inbox, mail and the calendar feed."""

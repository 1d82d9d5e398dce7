"""Advance orders: what a seat wants sent when night falls, given what everyone knows by then."""

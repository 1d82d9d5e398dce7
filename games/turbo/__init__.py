"""Turbos: a standing list whose games run with no host."""

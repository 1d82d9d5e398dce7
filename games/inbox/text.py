"""Keeps an older import path working."""

from rules_engine.text.words import one_line as one_line

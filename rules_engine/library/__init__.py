"""Reads what people write, and the rulesets and setups that ship in `data/`."""

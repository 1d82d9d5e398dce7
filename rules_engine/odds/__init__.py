"""How a setup is likely to go: exactly where that can be worked out, or else by playing it."""

from rules_engine.odds.exact import exact_odds
from rules_engine.odds.figures import Odds
from rules_engine.odds.simulation import Count, estimate, simulate

__all__ = ["Count", "Odds", "estimate", "exact_odds", "simulate"]

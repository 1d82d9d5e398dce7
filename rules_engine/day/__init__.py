"""From the day's votes to an elimination."""

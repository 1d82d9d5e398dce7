"""The host's hand on deadlines and on dawn."""

"""What a host can rule in a running game, beyond repairs."""

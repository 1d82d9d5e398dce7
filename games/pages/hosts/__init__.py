"""Co-hosts, and handing a game over."""

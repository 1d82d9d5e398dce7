"""What every page of a game shares: its tabs, its bar, its live regions and its socket."""

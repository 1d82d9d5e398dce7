"""From the night's orders to its outcome."""

"""The host's pages for the rooms that they make."""

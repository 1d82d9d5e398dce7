"""Private rooms that a host makes, with members and hours of their own."""

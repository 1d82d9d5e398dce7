"""Reading and casting a vote."""

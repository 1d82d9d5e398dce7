"""The vocabulary of a running game: its state, commands, events and refusals."""

"""A host's hand on the play: the ruling desk, repairs and the undo."""

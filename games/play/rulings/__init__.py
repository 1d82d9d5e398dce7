"""A host's repairs: modkills, revivals and the undo."""

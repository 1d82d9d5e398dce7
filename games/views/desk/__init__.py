"""The pages of the host's panel, a module to a subject."""

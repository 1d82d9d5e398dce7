"""Setups of a user's own: the editor, sharing, import and export."""

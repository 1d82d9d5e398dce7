"""Reads. Each takes a `Viewer`, and returns only what that viewer may know."""

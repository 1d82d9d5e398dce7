"""Reads. One that takes a `Viewer` returns only what that viewer may know."""

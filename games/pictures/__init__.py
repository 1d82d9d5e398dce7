"""Uploaded pictures: encoding them afresh, keeping them, and writing their HTML."""

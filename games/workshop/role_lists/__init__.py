"""A list of roles as it stands in a forum post, read into a setup."""

"""A package, so that the site which these tests share stops when the last of them ends."""

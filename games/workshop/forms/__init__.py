"""One form for each part of a setup."""

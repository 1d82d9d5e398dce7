"""Who holds each seat: replacements, backups and departures."""

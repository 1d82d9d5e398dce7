"""The game in words: role cards, house rules and the story of its events. Always plain text."""

"""Tools for rereading a game: isolations, search, vote history, bookmarks and notes."""

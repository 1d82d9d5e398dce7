"""What a game leaves behind: its story, exports, profiles and the public API."""

"""Web Push: news on the lock screen of a phone. `games.core.push` is for pages that are open."""

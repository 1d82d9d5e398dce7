"""The site: sign-ups, threads, chats and deadlines around `rules_engine`."""

"""Posts, in the thread and in private rooms."""

"""The same work done by other software. These run in an environment of their own."""

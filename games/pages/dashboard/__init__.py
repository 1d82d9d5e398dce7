"""The host's dashboard, and the panel around each subject's pages for hosts."""

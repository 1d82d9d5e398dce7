"""What can be done in a game: a folder for each subject, with its writes and its reads."""

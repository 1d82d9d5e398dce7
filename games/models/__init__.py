from games.models.games import Game, Host, Player, Setup, Signup, Spoiled
from games.models.play import Deadline, Heartbeat, LogEntry, Phase, Receipt, SubmittedAction, Vote
from games.models.rooms import Post, ReadMark, Room

__all__ = [
    "Deadline",
    "Game",
    "Heartbeat",
    "Host",
    "LogEntry",
    "Phase",
    "Player",
    "Post",
    "ReadMark",
    "Receipt",
    "Room",
    "Setup",
    "Signup",
    "Spoiled",
    "SubmittedAction",
    "Vote",
]

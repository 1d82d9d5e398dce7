from games.models.activity import Absence, Prod, Shortfall
from games.models.clock import AdvanceOrder, Scene, Schedule, Timer
from games.models.conduct import HostReport, Original, PostReport, Reprimand
from games.models.deals import Redeal, Seal
from games.models.filling import (
    HostingPermit,
    HostingRules,
    Opening,
    ReviewComment,
    Reviewer,
    SeenSetup,
)
from games.models.games import Game, Host, Player, Setup, Signup, Spoiled
from games.models.joining import Application, Guest, HostOffer
from games.models.pictures import Picture, PictureFile
from games.models.play import (
    Claim,
    Deadline,
    Heartbeat,
    LogEntry,
    Nomination,
    Phase,
    Receipt,
    SavedRules,
    SubmittedAction,
    Vote,
)
from games.models.responses import Reaction, Reply
from games.models.rooms import Post, ReadMark, Room
from games.models.seats import Holder, Member, Offer, Spectator
from games.models.versions import Version

"""Who may read, write and rule on what. Pages and pushes both ask here.

Site staff get no exception. What a host may do is in `rights`.
"""

from games.access.rooms import (
    CONVERSATION,
    DEAD_CHAT,
    HYDRA,
    SIGNUP,
    SPECTATOR_CHAT,
    SPOILER_CHAT,
    THREAD,
    Company,
    RoomRule,
    conversation_key,
    hydra_key,
    line_key,
    room_rules,
)
from games.access.viewer import Viewer, ViewingAs, informed_users, readers

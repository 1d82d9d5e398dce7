"""Every action on the site, and who may take it. Everyone else must be refused.

An address without a leading slash is inside the game. Each scene is described in `scenes.py`.
"""

from dataclasses import dataclass

from tests.secrecy import channels
from tests.secrecy.phones import SERVICE
from tests.secrecy.stage import PASSWORD
from tests.secrecy.worlds import OWN_ID
from tests.support.push_service import Subscriber

OUTSIDERS = {"spectator", "replaced", "backup", "staff", "informed"}
LIVING = {"town", "mafia", "no leader"}
OWNER = {"host", "no leader"}
MODERATORS = {"host", "secrets co-host"}
NEUTRAL = MODERATORS | {"clock co-host"}
HOSTS = NEUTRAL | OWNER
CLOCK = OWNER | {"clock co-host"}
IN_GAME = OUTSIDERS | LIVING | HOSTS | {"dead"}
LOGGED_IN = IN_GAME | {"viewing as"}
ANYONE = LOGGED_IN | {"logged out"}
# The same person, outside the game. Viewing as a player lasts only while the game runs.
GWEN = OWNER | {"viewing as"}


@dataclass(frozen=True)
class Action:
    address: str
    allowed: set
    fields: dict
    # Words of the reply that show success, for an action that stores nothing.
    shows: str = ""
    # A table that must change, where it is one whose changes do not otherwise count.
    table: str = ""
    # Calls this method of the scene first.
    given: str = ""


def action(address, allowed, /, *, shows="", table="", given="", **fields):
    return Action(address, allowed, fields, shows, table, given)


def repair(seat, tool, allowed=MODERATORS, **fields):
    sent = {f"{tool}-{name}": value for name, value in fields.items()}
    return action(f"host/repair/seat/{seat}/", allowed, do=tool, **sent)


def listed(model, name, key, /, **fields):
    return Action(f"/admin/{model}/", {"staff"}, {"action": name, "_selected_action": key} | fields)


USES = ("copy", "odds", "practice")

A_HYDRA = {"act": "invite", "name": "Twins", "partner": "Amy"}

SIGNUP = [
    action("", IN_GAME, text="Hello"),
    action("join/", OUTSIDERS | LIVING | {"dead"}, **{"as": "backup"}),
    action("leave/", LIVING | {"dead", "replaced"}),
    action("fair/", LIVING | {"dead", "replaced"}, luck="Lucky"),
    action("hydras/", LIVING | {"dead", "replaced"}, given="hydras", **A_HYDRA),
    action("hydras/decline/", {"spectator"}, given="an_invitation", name="Bob"),
    action("hydras/remove/", OWNER, given="a_partner", name="Sam"),
    action("host/start/", OWNER),
    action("host/assign/", OWNER, given="picks"),
    action("host/start-plan/", OWNER, given="empty_seat", how="full"),
    action("review/", {"host"}, given="secret_setup", act="invite", name="Amy"),
    action("review/", MODERATORS, given="secret_setup", act="comment", text="Hush"),
    action("review/", set(), given="secret_setup", act="accept"),
    action("host/cancel/", OWNER),
    action("host/remove/", OWNER, player="Bob"),
    action(
        "host/change/", OWNER, title="The Barn", setup="cop13", day_hours="48", night_hours="24"
    ),
    action("host/rules/", OWNER, given="rules_form"),
    action("opening/edit/", HOSTS, text="Welcome", edits_seen="0"),
    action("host/joining/", OWNER, confirms_roles="on"),
    action("host/art/", OWNER | MODERATORS, place="banner:", remove="yes"),
    action("host/flavour/", OWNER, name_doctor="Healer"),
    action("host/signups/", OWNER | MODERATORS, given="application", name="Amy", answer="backup"),
    action("host/signups/", OWNER | MODERATORS, given="application", name="Amy", answer="no"),
    action("host/new-link/", OWNER, given="unlisted"),
    action("/invitation/inn/", OUTSIDERS - {"replaced"}, given="unlisted"),
    action("setup/edit/", OWNER),
    action("setup/paste/", OWNER, given="pasted", save="game"),
    action("/workshop/setups/own/use/", OWNER, given="draft"),
    action("practice/fill/", OWNER, given="empty_seat"),
]

FIRST_DAY = [
    action("role/confirm/", LIVING | {"dead"}, given="confirming"),
    action("host/redeal/", OWNER & NEUTRAL, reason="A slip"),
]

DAY = [
    action("", LIVING | NEUTRAL, text="Hello"),
    action("rooms/mafia/", MODERATORS | {"mafia"}, text="Hello"),
    action("rooms/host-7/", MODERATORS | {"town"}, text="Hello"),
    action("rooms/dead-chat/", MODERATORS | {"informed"}, text="Hello"),
    action("rooms/spectator-chat/", MODERATORS | {"spectator"}, text="Hello"),
    action("rooms/thread/react/", LIVING | NEUTRAL, add="{post}:agree"),
    action("rooms/mafia/react/", MODERATORS | {"mafia"}, add="1:watch"),
    action("rooms/thread/verdict/", LIVING, shows="This votes for Cat", text="/vote Cat"),
    action("rooms/mafia/1/quote/", MODERATORS | {"mafia"}, shows="Hush"),
    action("rooms/mafia/1/read/", MODERATORS | {"mafia", "informed"}, table="games_readmark"),
    action("rooms/mafia/1/unread/", MODERATORS | {"mafia", "informed"}, table="games_readmark"),
    action("rooms/mafia/1/report/", MODERATORS | {"mafia", "informed"}, text="Rude"),
    action("rooms/thread/{own}/edit/", {"host"}, given="host_post", text="Mended", edits_seen="0"),
    action("opening/edit/", NEUTRAL, text="Welcome", edits_seen="0"),
    action("index/1/", NEUTRAL, title="The start"),
    action("rooms/mafia/1/hide/", MODERATORS, do="hide"),
    action("rooms/thread/{post}/hide/", NEUTRAL, do="hide"),
    action("notes/", MODERATORS | {"mafia", "informed"}, bookmark="mafia:1", note="Mine"),
    action("report/", IN_GAME, text="Unfair"),
    action("vote/", LIVING, choice="2"),
    action("shoot/", LIVING, given="window", target="2"),
    action("host/attacks/", CLOCK & NEUTRAL, do="now", **{"now-length": "1 h"}),
    action("host/players/", HOSTS, shows="host/players/?at=", q="Cat"),
    action("host/players/prod/", HOSTS, tick="2 3"),
    action("host/players/message/", MODERATORS, tick="2 3", text="Hello"),
    action("host/players/edges/", MODERATORS, tick="2 3", shields="1"),
    action("nominate/", LIVING, choice="2"),
    action("messages/", LIVING, to="2", text="Hello"),
    action("away/", LIVING, length="12 h"),
    action("nicknames/", NEUTRAL | {"town", "no leader"}, seat="6", nickname="Ziggy"),
    action(
        "nicknames/remove/",
        NEUTRAL | {"town", "no leader"},
        given="nicknames",
        seat="6",
        nickname="Ziggy",
    ),
    action("nicknames/forget/", LIVING | {"dead"}, given="nicknames", typed="Sprout"),
    action("back/", LIVING, given="absences"),
    action(
        "orders/",
        {"mafia"},
        night="night 1",
        ability="gang_kill",
        form="default",
        **{"gang_kill-default-target_0": "2"},
    ),
    action("orders/change/", {"mafia"}, given="a_line", night="night 1", ability="gang_kill"),
    action("place/ask-to-leave/", LIVING),
    action("place/stay/", {"town", "no leader"}, given="leaving"),
    action("place/stand-by/", {"spectator", "staff"}),
    action("place/stand-down/", {"backup"}),
    action("place/take/", {"backup"}, given="leaving"),
    action("place/watch/", {"backup", "staff", "clock co-host"}),
    action("place/stop-watching/", {"spectator", "informed"}),
    action("place/ask/", {"spectator", "replaced", "backup", "staff"}),
    action("place/see-secrets/", {"dead"}),
    action("hosting/", {"spectator"}, given="host_offer", answer="accept"),
    action("host/pause/", CLOCK),
    action("host/resume/", CLOCK, given="paused"),
    action("host/end-phase/", CLOCK & NEUTRAL),
    action("host/draw/", CLOCK & NEUTRAL),
    action("host/extend/", CLOCK, length="2 h"),
    action("host/notice/", HOSTS, text="Hear this"),
    action("host/clock/", CLOCK, form="length", phase_name="night 2", length="30 h"),
    action("host/night/", MODERATORS, form="story", night="night 1", story="It rained"),
    action("host/rulings/", MODERATORS, form="hold", hold="every", limit="2 h"),
    action("host/rulings/effect/", MODERATORS, kind="kill", seat="2"),
    action("host/rulings/take-back/", MODERATORS, given="a_ruling"),
    action("host/orders/", MODERATORS, given="a_ruled_order", dealt_with="yes"),
    action("host/art/", MODERATORS, place="role:Doctor", remove="yes"),
    action("rooms/thread/picture/", LIVING | HOSTS | {"dead"}, shows="Choose a picture first"),
    action("rooms/mafia/picture/", MODERATORS | {"mafia"}, shows="Choose a picture first"),
    action("host/goals/", MODERATORS, given="a_goal", seat="2", verdict="met"),
    action(
        "host/rulings/make-item/", MODERATORS, seat="2", called="Hat", time="night", targets="1"
    ),
    action("host/rulings/dusk/", MODERATORS, hold_dusk="on", dusk_limit="2 h"),
    action("host/rulings/go-ahead/", MODERATORS, given="dusk"),
    action("host/rulings/resume/", MODERATORS & CLOCK, given="dusk", length="2 h"),
    action("host/rulings/declare/", MODERATORS & CLOCK, winners="2"),
    *(action(f"host/rulings/{act}/", MODERATORS & CLOCK) for act in ("repeat", "skip", "endings")),
    action("host/night/scenes/3/", MODERATORS, night="A scene"),
    action("host/repair/", CLOCK & NEUTRAL),
    repair(2, "warn", NEUTRAL, text="Mind"),
    repair(2, "modkill"),
    repair(2, "role", role="doctor"),
    repair(2, "result", text="Guilty"),
    repair(2, "vote", choice="3"),
    repair(7, "revive"),
    action("host/repair/reports/{report}/", MODERATORS),
    action("host/activity/prod/", HOSTS, seat="2"),
    action("host/activity/strike/", NEUTRAL, strike="{post}"),
    action("host/rooms/", MODERATORS, room_name="The Loft", seats="2", hours="day"),
    action(
        "host/rooms/room-own/", MODERATORS, given="a_room", room_name="Den", seats="2", hours="day"
    ),
    action("rooms/room-own/", MODERATORS | {"town"}, given="a_room", text="Hello"),
    action("host/seats/", MODERATORS, seat="2", newcomer="Amy"),
    action("host/seats/open/", MODERATORS | OWNER, number="2"),
    action("host/seats/remove/", MODERATORS, given="leaving", number="6"),
    action("host/seats/approve/", MODERATORS | OWNER, given="application", number="{Amy}"),
    action("host/seats/decline/", MODERATORS | OWNER, given="application", number="{Amy}"),
    action("host/seats/strike/", MODERATORS, number="{backup}"),
    action("host/seats/inform/", MODERATORS, given="asking", number="{Amy}"),
    action("host/seats/refuse/", MODERATORS, given="asking", number="{Amy}"),
    action("host/seats/send-away/", MODERATORS, number="{Sam}"),
    action("host/settings/discord/", MODERATORS | OWNER, address=channels.GAMES),
    action("host/settings/discord/test/", MODERATORS | OWNER, given="webhook"),
    action("host/settings/discord/remove/", MODERATORS | OWNER, given="webhook"),
    action("host/view-as/", MODERATORS, table="django_session", seat="0"),
    action("host/view-as/stop/", {"viewing as"}, table="django_session"),
    action("host/hosts/", OWNER, act="invite", name="Amy", runs_clock="on"),
    action("host/hosts/", OWNER, act="handover", name="Amy"),
    action("host/hosts/", OWNER | {"clock co-host"}, act="remove", name="Tick"),
    action("host/hosts/", OWNER, given="host_offer", act="withdraw", name="Sam"),
    # A setup may be secret until its game is over.
    *(action(f"setup/{use}/", set()) for use in USES),
    action("practice/move-on/", OWNER, given="practice"),
    action("practice/finish/", OWNER, given="only_bots"),
    action("practice/end/", OWNER, given="practice"),
]

NIGHT = [
    action("act/", {"mafia"}, ability="gang_kill", target="2"),
    action("host/repair/undo/", MODERATORS, length="12 h"),
    action("host/activity/2/replace/", MODERATORS | OWNER),
    action("host/activity/2/excuse/", MODERATORS | OWNER),
    action("host/activity/excuse/", MODERATORS | OWNER, seat="2"),
]

OVER = [
    action("host/rematch/", OWNER),
    action("best-player/", LIVING | {"dead"}, seat="2"),
    *(action(f"setup/{use}/", IN_GAME) for use in USES),
    action("practice/again/", OWNER, given="practice"),
]

# In Ghosts, after the first round.
ROUND = [action("host/story/", NEUTRAL, text="It rained")]

SETUP = 'name = "Mine"\nruleset = "ghosts"\nroles = ["killer"]'
NEW = "another long password"
SITE = [
    action("/host/new/", LOGGED_IN, title="The Barn", setup="cop9"),
    action("/inbox/read/", LOGGED_IN, given="news"),
    action("/inbox/settings/", LOGGED_IN),
    action("/inbox/calendar/", LOGGED_IN, off="yes"),
    action("/inbox/devices/", LOGGED_IN, **Subscriber(f"https://{SERVICE}/new").fields),
    action(f"/inbox/devices/{OWN_ID}/test/", {"town"}, given="phone"),
    action(f"/inbox/devices/{OWN_ID}/remove/", {"town"}, given="phone"),
    action("{unsubscribe}", ANYONE),
    action("/unsubscribe/1.phase.forged/", set()),
    action("/odds/", LOGGED_IN, given="no_run", setup="cop9"),
    action(f"/odds/{OWN_ID}/stop/", GWEN),
    action("/practice/", LOGGED_IN, setup="classic-5"),
    action("/workshop/", LOGGED_IN, name="Mine", ruleset="modern"),
    action("/workshop/paste/", LOGGED_IN, given="pasted", save="draft"),
    action("/workshop/import/", LOGGED_IN, text=SETUP, draft="yes"),
    *(action(f"/workshop/standard/classic-5/{use}/", LOGGED_IN, given="no_run") for use in USES),
    *(action(f"/workshop/setups/own/{use}/", GWEN, given="no_run") for use in USES),
    action("/workshop/setups/own/count/", GWEN, role="doctor", step="more"),
    action(
        "/workshop/setups/own/edit/about/", GWEN, given="about", name="Renamed", ruleset="modern"
    ),
    action("/workshop/setups/own/share/", GWEN, sharing="link"),
    action("/workshop/setups/own/new-link/", GWEN),
    action("/workshop/setups/own/delete/", GWEN),
    action("/turbo/join/", LOGGED_IN, minutes="30"),
    # None of these people is on the list. tests/turbo/ has those who are.
    action("/turbo/leave/", set()),
    action("/turbo/confirm/", set()),
    action("/inbox/follow/", LOGGED_IN),
    action("/host/ask/", LOGGED_IN - {"staff"}, given="approved_hosts_only", words="Please"),
    action("/admin/games/hostingrules/add/", {"staff"}, most_in_signup="2"),
    action("/admin/games/hostingpermit/add/", {"staff"}, name="Amy"),
    action("/verify/", ANYONE, shows="aria-invalid"),
    action("/table/", LOGGED_IN, names="A, B, C, D, E", ruleset="city", key=str(OWN_ID)),
    action(f"/table/{OWN_ID}/", GWEN, do="deal", step="0", **{"count-mafia": "2"}),
    action(
        f"/table/{OWN_ID}/names/",
        GWEN,
        names="A, B, C, D, E",
        ruleset="city",
        key=str(OWN_ID),
        step="0",
    ),
    action(f"/table/{OWN_ID}/again/", GWEN),
    action(f"/table/{OWN_ID}/delete/", GWEN),
    action("/accounts/signup/", {"logged out"}, username="Newt", password1=NEW, password2=NEW),
    action(
        "/accounts/login/", {"logged out"}, table="django_session", login="Amy", password=PASSWORD
    ),
    action("/accounts/logout/", LOGGED_IN, table="django_session"),
    action("/accounts/settings/", LOGGED_IN, time_zone="Asia/Tokyo", password=PASSWORD),
    action("/standings/mine/", LOGGED_IN, ratings="hide"),
    action("/profile/", LOGGED_IN, pronouns="they/them"),
    action("/profile/clear-out/", LOGGED_IN, shows="Location: /profile/", which="unposted"),
    action("/accounts/delete/", LOGGED_IN, password=PASSWORD),
    action(
        "/accounts/password/change/", LOGGED_IN, oldpassword=PASSWORD, password1=NEW, password2=NEW
    ),
    action("/accounts/password/reset/", ANYONE, shows="reset/done", email="amy@example.org"),
    # Each needs a link or a session that none of these people has. tests/site/ has those who do.
    action("/accounts/email/", set(), email="new@example.org"),
    action("/accounts/email/forged/", set()),
    action("/accounts/claim/forged/", set(), password1=NEW, password2=NEW),
    action("/accounts/logins/", set(), link="oidc", password=PASSWORD),
    action("/accounts/logins/oidc/", set()),
    action("/accounts/password/set/", set(), password1=NEW, password2=NEW),
    action("/first-admin/", set(), username="Newt", password1=NEW, password2=NEW),
    action("/accounts/password/reset/key/1-forged/", set(), password1=NEW, password2=NEW),
    listed("games/game", "pause", "1"),
    listed("games/game", "delete_selected", "1", post="yes"),
    listed("games/hostreport", "close", "{complaint}"),
    listed("accounts/user", "clear_profile", "{Amy}"),
    listed("accounts/user", "rename", "{Amy}", sure="yes", name="Amelia"),
    listed("accounts/user", "suspend", "{Amy}", sure="yes", days="3", reason="Flaked"),
    action("/admin/accounts/claim/add/", {"staff"}, names="Old Tom"),
    listed("accounts/user", "ban", "{Amy}", sure="yes", reason="Spam"),
    action("/admin/discord/webhook/add/", {"staff"}, address=channels.SITES),
    action("/admin/branding/branding/", {"staff"}, name="The Club", accent="#1d6b52"),
    action("/admin/games/game/1/change/", {"staff"}, title="The Barn"),
    action(
        "/admin/games/game/1/handover/", {"staff"}, given="host_gone", name="Amy", reason="Gone"
    ),
    action(
        "/admin/games/deadline/{deadline}/change/",
        {"staff"},
        due_at_0="2031-03-09",
        due_at_1="12:00",
    ),
]

TABLE = {
    "signup": SIGNUP,
    "first day": FIRST_DAY,
    "day": DAY,
    "site": SITE,
    "night": NIGHT,
    "over": OVER,
    "round": ROUND,
}

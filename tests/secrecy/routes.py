"""Every route of the URL conf, and the addresses at which the two-worlds test reads it.

An address without a leading slash is inside the game. One paired with fields is sent as a form,
which is then undone.
"""

from django.apps import apps
from django.contrib import admin
from django.urls import URLResolver, get_resolver, resolve

from games.inbox.unsubscribing import unsubscribe_path
from games.models import Deadline
from tests.secrecy.worlds import OWN_ID, SLUG

GAME = f"/games/{SLUG}/"
API = f"/api/v1{GAME}"
# Those that some world has and a viewer cannot read, and one that no world has.
ROOMS = ["mafia", "host-1", "host-9", "messages-3-4", "spoiler-chat", "room-made", "nowhere"]

# Read at each turn of every story.
OFTEN = [
    "",
    "live/?room=thread&after=0",
    ("rooms/thread/verdict/", {"text": "/vote Hal\n/roll 9d999"}),
]

# Read on every story's last night, when there are most secrets.
PAGES = [
    *("/", "/inbox/", "/calendar/key-{name}.ics", "/accounts/export/", "/accounts/delete/"),
    *("/people/Ann/", "/people/Hal/", "/healthz", "/inbox/count/"),
    *("role/", "rules/", "place/", "secrets/", "messages/", "away/", "orders/", "host-log/"),
    *("nicknames/", "hydras/", "rooms/hydra-1/"),
    *("players/", "players/?q=mafia&beside", "host/players/", "host/attacks/"),
    "/turbo/panel/",
    *("/standings/", "/members/", "/finished/"),
    *("rooms/mafia/1/history/", "rooms/mafia/1/edit/"),
    *("role/art/", "role/art/small/", f"/pictures/{OWN_ID}/", f"/pictures/{OWN_ID}/small/"),
    *(f"rooms/{key}/" for key in (*ROOMS, "host-7", "dead-chat", "spectator-chat", "{circle}")),
    *("rooms/thread/2/", "rooms/mafia/1/", "rooms/mafia/1/report/", "live/?room=mafia&after=0"),
    *("find/?q=hush", "find/?room=mafia&q=hush", "day/night-1/", "votes/", "activity/", "notes/"),
    *(
        "story/",
        "export.json",
        "export.html",
        "fair/",
        "proof.json",
        "setup/",
        "host/",
        "host/rulings/",
    ),
    *("/api/v1/games/", API, f"{API}votes/", f"{API}posts/", f"{API}posts/?room=mafia"),
    ("act/", {"ability": "gang_kill", "target": "2"}),
    ("act/", {"ability": "heal", "target": "0"}),
]

# Each way to ask for a room, for some that are secret and one that does not exist.
WAYS_IN = [
    *(
        address.format(key)
        for key in ("mafia", "host-1", "{circle}", "nowhere")
        for address in (
            *("rooms/{}/1/", "live/?room={}&after=0", "find/?room={}&q=u", "notes/?bookmark={}:1"),
            API + "posts/?room={}",
        )
    ),
]

# Read in one story: other views of the pages above, and pages that no ruleset changes.
MORE = [
    *("rooms/signup/", "confirm/", "join/", "report/", "/people/Cat/", "/people/Gwen/"),
    *(f"live/?tab={tab}" for tab in ("role", "host", "place", "secrets", "messages")),
    *("find/", "find/?seat=0", "find/?seat=2&phase=night-1", "find/?q=hal", "votes/?at=2"),
    "notes/?bookmark=thread:1",
    *("rooms/mafia/1/hide/", "host/rules/", "host/story/", "host/clock/", "host/night/scenes/3/"),
    *("host/night/", "host/rulings/move/", "host/rulings/result/"),
    *("host/orders/", "host/goals/", "host/rulings/make-item/"),
    *("opening/", "opening/edit/", "opening/history/", "index/1/", "live/?opening=9"),
    *("host/art/", "host/settings/discord/", "/profile/"),
    *("host/rooms/", "host/rooms/room-made/", "find/?room=room-made&q=hush"),
    *("host/repair/", "host/repair/seat/0/", "host/repair/undo/", "host/seats/"),
    *("host/activity/", "host/activity/0/", "host/settings/", "host/joining/", "host/flavour/"),
    *("host/signups/", "host/hosts/", "host/redeal/", "host/assign/", "setup/paste/"),
    *("/inbox/settings/", "{unsubscribe}", "/invitation/unknown/", "/host/new/"),
    *("/host/setup-preview/?setup=test", "/practice/", "/odds/", f"/odds/{OWN_ID}/", "/table/"),
    *(
        f"/table/{OWN_ID}/{page}"
        for page in (
            "",
            "names/",
            "delete/",
            "board/",
            "timeline/",
            "vote/",
            "vote/0/",
            "use/heal/",
        )
    ),
    *("/workshop/", "setup/setup.toml", "setup/setup.json"),
    *(
        f"/workshop/setups/own/{page}"
        for page in ("", "setup.toml", "setup.json", "roles/", "cards/", "edit/about/")
    ),
    *("/queue/", "/host/ask/", "host/start-plan/", "review/"),
    *("/admin/", "/admin/games/game/", "/admin/nowhere/"),
]

# The same whatever games there are. Read in one story.
APART = [
    *("/rules/", "/rules/library/", "/rules/modern/", "/rules/modern/doctor/", "/verify/"),
    *(f"/workshop/standard/cop9/{page}" for page in ("", "setup.toml", "setup.json")),
    *("/manifest.webmanifest", "/worker.js", "/offline/"),
    *("/first-admin/", "/pages/site-rules/", "/look/1d6b52.css", "/look/0123456789ab/icon.png"),
    "/workshop/import/",
    "/workshop/paste/",
    *("/schemas/setup-1.json", "/api/", "/api/v1/openapi.json", "/api/v1/nowhere/"),
    *(f"/accounts/{page}/" for page in ("signup", "login", "logout", "email", "email/unknown")),
    *("/accounts/settings/", "/accounts/password/change/", "/accounts/password/reset/"),
    *(f"/accounts/{page}/" for page in ("logins", "logins/oidc/callback", "claim/unknown")),
    *("/accounts/password/set/", "/admin/accounts/claim/links.csv"),
    *(f"/accounts/password/reset/{page}/" for page in ("done", "key/done", "key/1-unknown")),
]


def routes(patterns=None, prefix=""):
    """Each as the `route` of an address that resolves to it."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = URLResolver._join_route(prefix, str(each.pattern))
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        else:
            yield route


def absolute(address):
    return address if address.startswith("/") else GAME + address


def route_of(address):
    return resolve(absolute(address).partition("?")[0]).route


def filled(address, stage, name, circle="lovers-2-5"):
    link = unsubscribe_path(stage.users[name or "Gus"], "phase") if "{uns" in address else ""
    return absolute(address.format(name=name or "Gus", circle=circle, unsubscribe=link))


def admin_pages(everything):
    """What staff read: the list of each model that the admin has, and the pages of its rows."""
    yield "/admin/"
    for model in admin.site._registry:
        app, kind = model._meta.app_label, model._meta.model_name
        of_games = app != "accounts" and kind != "setup"
        if not (everything or of_games):
            continue
        home = f"/admin/{app}/{kind}/"
        # The last to be due is the public one, and a secret clock's id cannot be guessed.
        rows = model.objects.order_by("-due_at" if model is Deadline else "pk")
        key = rows.values_list("pk", flat=True).first() or 1
        yield from (home, f"{home}{key}/change/")
        if everything:
            yield from (f"{home}{key}/{page}" for page in ("", "history/", "delete/"))
            yield f"{home}add/"
    if everything:
        kind = apps.get_model("contenttypes.ContentType").objects.get(
            app_label="games", model="game"
        )
        yield from ("/admin/games/", "/admin/games/game/1/handover/", f"/admin/r/{kind.pk}/1/")
        yield "/admin/games/game/?state__icontains=mafia"
        yield "/admin/autocomplete/?app_label=games&model_name=deadline&field_name=game"
        yield from (f"/admin/{page}/" for page in ("login", "logout", "jsi18n", "password_change"))
        yield "/admin/password_change/done/"

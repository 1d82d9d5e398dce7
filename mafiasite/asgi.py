"""What uvicorn serves: static files, pages, sockets and background jobs."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafiasite.settings")
django.setup(set_prefix=False)  # Loads the apps, which the imports below need.

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from games.core.sweeper import sweep_forever
from games.inbox.ticks import tick_forever
from games.pages.frame.consumers import GameConsumer
from games.pages.pictures.urls import UPLOADS
from games.pictures.limits import MOST_BODY
from games.practice.ticks import practise_forever
from mafiasite.accounts.sessions import keep_sessions_forever
from mafiasite.branding.current import refresh_forever
from mafiasite.doorway import Doorway
from mafiasite.handler import Pages
from mafiasite.lifespan import Lifespan
from mafiasite.limits.traffic import BoundedBodies, BoundedSockets
from mafiasite.origin import SameOriginOnly
from mafiasite.pool import mend_pool_forever
from mafiasite.uploads import Uploads

pages = Pages()
_game_socket: Any = GameConsumer.as_asgi()
# Without this, an unknown address raises, and so answers differently from an unknown game.
_no_socket: Any = WebsocketDenier.as_asgi()
_sockets: list[Any] = [path("games/<slug:slug>/socket/", _game_socket), re_path("", _no_socket)]
_jobs = [
    sweep_forever,
    tick_forever,
    practise_forever,
    mend_pool_forever,
    keep_sessions_forever,
    refresh_forever,
]

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            Uploads(pages, BoundedBodies(Doorway(pages)), UPLOADS, MOST_BODY),
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
        ),
        "websocket": SameOriginOnly(AuthMiddlewareStack(BoundedSockets(URLRouter(_sockets)))),
        "lifespan": Lifespan(_jobs),
    }
)

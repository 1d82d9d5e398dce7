"""What uvicorn serves: static files, pages, sockets and background jobs."""

import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mafiasite.settings")
pages = get_asgi_application()  # Loads the apps, which the imports below need.

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.security.websocket import WebsocketDenier
from django.conf import settings
from django.urls import re_path
from servestatic import ServeStaticASGI

from mafiasite.lifespan import Job, Lifespan
from mafiasite.origin import SameOriginOnly

websocket_urlpatterns: list[Any] = []

# Coroutine functions that start with the server and are cancelled when it stops.
background_jobs: list[Job] = []

# Without this, an unknown address raises, and so answers differently from a secret one.
_unknown_socket: Any = re_path(r"", WebsocketDenier.as_asgi())  # type: ignore[arg-type]

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            pages,
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
        ),
        "websocket": SameOriginOnly(
            AuthMiddlewareStack(URLRouter([*websocket_urlpatterns, _unknown_socket]))
        ),
        "lifespan": Lifespan(background_jobs),
    }
)

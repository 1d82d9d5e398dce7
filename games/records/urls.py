from django.urls import include, path, re_path

from games.records import api_views, fair_views, lists, views
from games.records.api import ENDPOINTS, ROOT

_api = [
    *(
        path(
            endpoint.path.format(slug="<slug:slug>"),
            api_views.answer,
            {"endpoint": endpoint},
            name=f"api_{endpoint.name}",
        )
        for endpoint in ENDPOINTS
    ),
    path("openapi.json", api_views.openapi, name="openapi"),
    # Only with a final slash, so that an address without one is still redirected to it.
    re_path(r"^(?:.*/)?$", api_views.unknown),
]

urlpatterns = [
    path("games/<slug:slug>/story/", views.story, name="story"),
    path("games/<slug:slug>/best-player/", views.name_best, name="name_best"),
    path("games/<slug:slug>/export.json", views.download_json, name="export_json"),
    path("games/<slug:slug>/export.html", views.download_html, name="export_html"),
    path("games/<slug:slug>/fair/", fair_views.fair_deal, name="fair_deal"),
    path("games/<slug:slug>/proof.json", fair_views.download_proof, name="export_proof"),
    path("verify/", fair_views.verify_upload, name="verify"),
    path("people/<path:name>/", views.profile, name="profile"),
    path("members/", lists.members, name="members"),
    path("standings/", lists.standings, name="standings"),
    path("standings/mine/", lists.choose_ratings, name="choose_ratings"),
    path("finished/", lists.finished_games, name="finished_games"),
    path("api/", api_views.reference, name="api"),
    path(ROOT.removeprefix("/"), include(_api)),
]

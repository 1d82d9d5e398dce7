from django.urls import path

from games.pages.pictures import adding, host_art, profile, serving

# `mafiasite.uploads` lets larger bodies through to these.
UPLOADS = (
    r"/profile/|/admin/branding/branding/"
    r"|/games/[^/]+/(host/art|opening/edit|rooms/[^/]+/(picture|\d+/edit))/"
)

in_a_game = [
    path("rooms/<slug:key>/picture/", adding.add, name="add_picture"),
    path("role/art/", serving.card_art, name="card_art"),
    path("role/art/small/", serving.card_art, {"small": True}),
    path("host/art/", host_art.host_art, name="host_art"),
]

urlpatterns = [
    path("pictures/<uuid:picture_id>/", serving.picture),
    path("pictures/<uuid:picture_id>/small/", serving.picture, {"small": True}),
    path("profile/", profile.edit, name="edit_profile"),
    path("profile/clear-out/", profile.clear_out, name="clear_out_pictures"),
]

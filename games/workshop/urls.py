from django.urls import URLPattern, include, path

from games.workshop.views import editor, front_page, reading, role_list


def _reading(name: str) -> list[URLPattern]:
    return [
        path("", reading.show, name=name),
        path("setup.toml", reading.download, {"ending": "toml"}, name=f"{name}_toml"),
        path("setup.json", reading.download, {"ending": "json"}, name=f"{name}_json"),
        path("copy/", reading.copy, name=f"{name}_copy"),
        path("odds/", reading.odds, name=f"{name}_odds"),
        path("practice/", reading.practice, name=f"{name}_practice"),
    ]


_saved = [
    *_reading("workshop_saved"),
    path("roles/", editor.roles, name="workshop_roles"),
    path("cards/", editor.cards, name="workshop_cards"),
    path("count/", editor.count, name="workshop_count"),
    path("edit/<slug:name>/", editor.part, name="workshop_part"),
    path("share/", editor.share, name="workshop_share"),
    path("new-link/", editor.new_link, name="workshop_new_link"),
    path("delete/", editor.delete, name="workshop_delete"),
    path("use/", editor.to_game, name="workshop_use"),
]

urlpatterns = [
    path("workshop/", front_page.index, name="workshop"),
    path("workshop/import/", front_page.bring_in, name="workshop_import"),
    path("workshop/paste/", role_list.paste, name="workshop_paste"),
    path("workshop/standard/<slug:shipped>/", include(_reading("workshop_shipped"))),
    path("workshop/setups/<slug:key>/", include(_saved)),
    path("games/<slug:slug>/setup/", include(_reading("workshop_played"))),
    path("games/<slug:slug>/setup/edit/", editor.from_game, name="workshop_from_game"),
    path("games/<slug:slug>/setup/paste/", role_list.paste_for_game, name="workshop_paste_game"),
]

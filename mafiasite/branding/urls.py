from django.urls import path, re_path

from mafiasite.branding import views

urlpatterns = [
    path("pages/<slug:slug>/", views.page, name="site_page"),
    re_path(r"^look/(?P<colour>[0-9a-f]{6})\.css$", views.accent, name="accent"),
    re_path(r"^look/(?P<digest>[0-9a-f]{12})/(?P<name>[a-z]+\.[a-z]+)$", views.logo, name="logo"),
]

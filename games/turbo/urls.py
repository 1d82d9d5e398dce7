from django.urls import path

from games.turbo import views

urlpatterns = [
    path("panel/", views.panel, name="turbo_panel"),
    path("join/", views.join, name="turbo_join"),
    path("confirm/", views.confirm, name="turbo_confirm"),
    path("leave/", views.leave, name="turbo_leave"),
]

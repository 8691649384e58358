"""Routes of the table."""

from django.urls import URLPattern, path

from games.table import views

app_name = "table"
urlpatterns: list[URLPattern] = [
    path("match/<slug:match_id>/", views.play, name="play"),
    path("match/<slug:match_id>/pile/", views.pile, name="pile"),
    path("match/<slug:match_id>/recap/", views.recap, name="recap"),
]

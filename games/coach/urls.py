"""Routes of coach."""

from django.urls import URLPattern, path

from games.coach import views

app_name = "coach"
urlpatterns: list[URLPattern] = [
    path("match/<slug:match_id>/hint/", views.hint, name="hint"),
    path("match/<slug:match_id>/review/", views.review, name="review"),
]
